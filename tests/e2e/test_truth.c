/* Saved inventories, against what the software really did and what its vendors' documents say. See tests/truth. */
#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "base/path.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "yaml/document.h"

static const struct value *expected_images(void)
{
	struct bytes yaml = bytes_read("tests/truth/imports/expected.yaml");
	struct error error;
	const struct value *document = document_parse(test_arena(), "expected.yaml", yaml.data, yaml.size, &error);

	if (!document)
		test_abort("%s", error.message);
	return value_get(document, "images");
}

static struct bytes saved_inventory(const char *image)
{
	gzFile file = gzopen(test_printf("tests/truth/imports/inventories/%s.json.gz", image), "rb");
	auto_text struct text json = {0};
	char chunk[65536];

	ck_assert_msg(file, "%s has no saved inventory", image);
	for (int got; (got = gzread(file, chunk, sizeof(chunk))) > 0;)
		text_append(&json, chunk, (size_t)got);
	gzclose(file);
	return bytes_take(&json);
}

static void assert_blames_only(const struct run *report, const char *name)
{
	const json_t *findings = json_at(run_json(report), "results.0.findings");

	for (size_t i = 0; i < json_array_size(findings); i++) {
		const json_t *finding = json_array_get(findings, i), *paths = json_at(finding, "paths");

		if (string_equal(json_string_value(json_at(finding, "severity")), "note"))
			continue;
		ck_assert_uint_eq(json_array_size(paths), 1);
		ck_assert_str_eq(path_name(json_string_value(json_array_get(paths, 0))), name);
	}
}

static void assert_expectation(const struct run *report, const struct value *expected)
{
	const char *verdict = value_text(expected, "verdict"), *rule = value_text(expected, "rule");
	const char *error = value_text(expected, "error"), *only = value_text(expected, "only");
	bool runs = string_equal(verdict, "runs");

	assert_verdict(report, runs ? "pass warn" : verdict);
	if (rule || error)
		assert_finding(report, rule, (int)version_prefix(error).field[0],
			       runs || string_equal(verdict, "pass") ? NULL : verdict);
	if (value_text(expected, "mentions"))
		assert_prints(report, value_text(expected, "mentions"));
	if (only)
		assert_blames_only(report, only);
}

START_TEST(real_image_gets_the_documented_verdicts)
{
	const struct value *image = expected_images()->items.items[_i];
	const char *inventory = scratch_file("inventory.json", saved_inventory(image->key));
	const char *hosts = scratch_file("hosts.yaml", bytes_read("tests/truth/hosts.yaml"));

	ck_assert_uint_gt(image->items.count, 0);
	vec_each(host, &image->items)
		assert_expectation(
			cudafit("check", inventory, "--policy", hosts, "--host", (*host)->key, "--format", "json"),
			*host);
}
END_TEST

/* The next file of a recording. Its data is NULL at the end. */
static struct bytes next_file(struct archive *recording, const char **name)
{
	struct archive_entry *entry;
	auto_text struct text content = {0};
	char chunk[65536];
	int status = archive_read_next_header(recording, &entry);

	if (status == ARCHIVE_EOF)
		return (struct bytes){0};
	ck_assert_int_eq(status, ARCHIVE_OK);
	*name = test_printf("%s", archive_entry_pathname(entry));
	for (la_ssize_t got; (got = archive_read_data(recording, chunk, sizeof(chunk))) > 0;)
		text_append(&content, chunk, (size_t)got);
	return bytes_take(&content);
}

static void replay(const json_t *real, const char *inventory)
{
	const json_t *flags = json_at(real, "flags");
	const char *arguments[16] = {"check", inventory, "--format=json"};
	const char *cause = json_string_value(json_at(real, "names"));
	const size_t fixed = 3;
	const struct run *report;

	ck_assert_uint_lt(fixed + json_array_size(flags), ARRAY_LENGTH(arguments));
	for (size_t i = 0; i < json_array_size(flags); i++)
		arguments[fixed + i] = json_string_value(json_array_get(flags, i));
	report = cudafit_with(arguments);
	assert_verdict(report, json_string_value(json_at(real, "verdicts")));
	if (cause)
		assert_prints(report, cause);
}

static const char *const suites[] = {"start", "imports", "slimming"};

START_TEST(verdicts_agree_with_the_recorded_runs)
{
	const char *path = test_printf("tests/truth/recorded/%s.tar.xz", suites[_i]), *name = NULL;
	struct archive *recording = archive_read_new();

	archive_read_support_filter_xz(recording);
	archive_read_support_format_tar(recording);
	ck_assert_int_eq(archive_read_open_filename(recording, path, 65536), ARCHIVE_OK);
	for (struct bytes run; (run = next_file(recording, &name)).data;) {
		json_t *real = json_loadb(run.data, run.size, 0, NULL);
		struct bytes inventory = next_file(recording, &name);
		const char *saved = scratch_file(name, inventory);

		replay(real, saved);
		scratch_remove(saved);
		json_decref(real);
	}
	ck_assert_msg(name, "%s is empty", path);
	archive_read_free(recording);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("truth", &tests);

	tcase_add_loop_test(tests, real_image_gets_the_documented_verdicts, 0, (int)expected_images()->items.count);
	tcase_add_loop_test(tests, verdicts_agree_with_the_recorded_runs, 0, (int)ARRAY_LENGTH(suites));
	return suite;
}
