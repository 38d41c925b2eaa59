#include "image/history.h"

#include <ctype.h>
#include <fnmatch.h>

#include "base/path.h"
#include "base/text.h"

/* Where the shell's own words end: after "/bin/sh -c", or "/bin/bash -o pipefail -c". NULL if there is no shell. */
static char *after_shell(char *step)
{
	char *flag = strstr(step, " -c ");
	size_t length = strcspn(step, " ");
	bool is_shell = length >= 2 && strncmp(step + length - 2, "sh", 2) == 0;

	return flag && is_shell && step[length + 1] == '-' ? flag + strlen(" -c ") : NULL;
}

/* "|2 A=1 B=two words /bin/sh -c ...": values are not quoted, so only the shell marks their end. */
static char *after_build_arguments(char *step)
{
	char *rest;
	unsigned long count = strtoul(step + 1, &rest, 10);

	for (char *word = strstr(rest, " /"); word; word = strstr(word + 1, " /")) {
		size_t length = strcspn(word + 1, " ");

		if (length > 2 && strncmp(word + length - 1, "sh -", 4) == 0)
			return word + 1;
	}
	for (rest += *rest == ' '; count && *rest; count--) {
		rest += strcspn(rest, " ");
		rest += *rest == ' ';
	}
	return rest;
}

static char *on_one_line(struct arena *arena, const char *string)
{
	char *line = arena_string(arena, string), *end = line;

	for (const char *c = string; *c; c++) {
		if (!isspace((unsigned char)*c))
			*end++ = *c;
		else if (end > line && end[-1] != ' ')
			*end++ = ' ';
	}
	*end = 0;
	return string_trim(line);
}

const char *history_step(struct arena *arena, const char *created_by)
{
	static const char trailer[] = " # buildkit";
	char *step = on_one_line(arena, created_by);
	bool runs = string_starts(step, "RUN ");

	if (string_ends(step, trailer))
		step[strlen(step) - strlen(trailer)] = 0;
	if (runs)
		step += strnlen(step, strlen("RUN "));
	if (step[0] == '|' && isdigit((unsigned char)step[1])) {
		step = after_build_arguments(step);
		runs = true;
	}
	char *command = after_shell(step);

	if (command && string_starts(command, "#(nop)"))
		return string_trim(command + strlen("#(nop)"));
	return runs || command ? arena_printf(arena, "RUN %s", command ? command : step) : step;
}

bool history_step_matches(const char *created_by, const struct strings *globs)
{
	if (!created_by || !globs->count)
		return false;
	auto_arena struct arena *arena = arena_new();
	const char *step = history_step(arena, created_by);

	vec_each(glob, globs)
		if (fnmatch(*glob, step, 0) == 0 || fnmatch(*glob, created_by, 0) == 0)
			return true;
	return false;
}
