#include "support/documents.h"

#include <stdlib.h>

const char *repository_file(const char *name)
{
	auto_free char *path = realpath(name, NULL);

	if (!path)
		test_abort("%s is missing: run the test from the repository's root", name);
	return arena_string(test_arena(), path);
}

const struct run *run_validator(const char *name, const char *documents)
{
	return cudafit_with(STRINGS(repository_file("tests/support/validate.py"), name), .program = "python3",
			    .input = bytes_of(documents));
}

static const char *output_of(const struct run *run)
{
	if (run->status != 0) {
		run_print(run);
		test_abort("%s failed", run->command);
	}
	return string_trim(arena_string(test_arena(), run->out));
}

const char *xml_query(const char *xml, const char *expression)
{
	return output_of(cudafit_with(STRINGS("--nonet", "--xpath", expression, "-"), .program = "xmllint",
				      .input = bytes_of(xml)));
}

const char *markdown_as_html(const char *markdown)
{
	return output_of(cudafit_with(STRINGS("--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"),
				      .program = "cmark-gfm", .input = bytes_of(markdown)));
}

const struct run *run_shell(const char *script, const char *argument)
{
	const char *emulator = getenv("CUDAFIT_RUN");

	return cudafit_with(STRINGS("-c", script, "bash", argument), .program = "bash",
			    .environment = STRINGS(
				    test_printf("CUDAFIT=%s %s", emulator ? emulator : "", getenv("CUDAFIT_PROGRAM"))));
}
