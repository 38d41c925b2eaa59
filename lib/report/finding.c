#include "report/finding.h"

#include <ctype.h>

#include "report/changes.h"

enum {
	STEP_SHOWN = 72,
	PATHS_LISTED = 20,
};

const char *finding_subject(const struct finding *finding)
{
	if (finding->title)
		return finding->title;
	return finding->paths.count ? finding->paths.items[0] : rule_info(finding->rule)->summary;
}

const char *finding_error_line(struct arena *arena, const struct finding *finding)
{
	if (finding->cuda_error && finding->error_text)
		return arena_printf(arena, "Error %u: %s", finding->cuda_error, finding->error_text);
	if (finding->cuda_error)
		return arena_printf(arena, "Error %u", finding->cuda_error);
	return finding->error_text ? arena_printf(arena, "Error: %s", finding->error_text) : NULL;
}

const char *finding_need_line(struct arena *arena, const struct finding *finding)
{
	const char *level = !finding->raised                     ? ""
			    : finding->severity == SEVERITY_FAIL ? "The policy makes this a failure."
								 : "The policy makes this a warning.";

	if (!finding->why)
		return finding->raised ? level : NULL;
	return arena_printf(arena, "Need: %s (%s).%s%s", need_name(finding->need), finding->why, *level ? " " : "",
			    level);
}

const char *finding_launch_line(struct arena *arena, const struct finding *finding)
{
	if (finding->launch == LAUNCH_UNSET)
		return NULL;
	return arena_printf(arena, "Only with --launch %s.", launch_name(finding->launch));
}

const char *layer_step(struct arena *arena, const struct image_layer *layer, bool whole)
{
	const char *step = dockerfile_step(arena, layer->created_by ? layer->created_by : "");

	if (whole || strlen(step) <= STEP_SHOWN)
		return step;
	const char *space = memrchr(step, ' ', STEP_SHOWN);

	return arena_printf(arena, "%.*s ...", space ? (int)(space - step) : STEP_SHOWN, step);
}

const char *finding_layer_line(struct arena *arena, const struct finding *finding, bool whole)
{
	if (!finding->layer)
		return NULL;
	const char *step = layer_step(arena, finding->layer, whole);

	return arena_printf(arena, "From layer %u%s%s", (unsigned)finding->layer_number, *step ? ": " : "", step);
}

struct strings finding_lines(struct arena *arena, const struct finding *finding)
{
	const char *parts[] = {
		finding->message,
		finding_novelty_line(finding),
		finding_launch_line(arena, finding),
		finding_error_line(arena, finding),
		finding_need_line(arena, finding),
		finding_layer_line(arena, finding, false),
		finding->fix ? arena_printf(arena, "Fix: %s", finding->fix) : NULL,
	};
	const struct strings *paths = &finding->paths;
	struct strings lines = {0};

	array_each(part, parts)
		if (*part)
			vec_push(arena, &lines, *part);
	for (size_t i = 0; i < paths->count && i < PATHS_LISTED; i++)
		vec_push(arena, &lines, arena_printf(arena, "File: %s", paths->items[i]));
	if (paths->count > PATHS_LISTED)
		vec_push(arena, &lines, arena_printf(arena, "and %zu more", paths->count - PATHS_LISTED));
	return lines;
}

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

const char *dockerfile_step(struct arena *arena, const char *created_by)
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
