#include "report/finding.h"

#include <ctype.h>
#include <string.h>

#include "base/escape.h"
#include "base/map.h"
#include "base/path.h"

enum {
	STEP_SHOWN = 72,
	PATHS_LISTED = 20,
	WORDINGS_SHOWN = 3,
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

const char *finding_launch_line(struct arena *arena, const struct finding *finding)
{
	if (finding->launch == LAUNCH_UNSET)
		return NULL;
	return arena_printf(arena, "Only with --launch %s.", launch_name(finding->launch));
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

const char *finding_layer_line(struct arena *arena, const struct finding *finding, bool whole)
{
	if (!finding->layer)
		return NULL;
	const char *step = dockerfile_step(arena, finding->layer->created_by ? finding->layer->created_by : "");
	size_t length = strlen(step);

	if (!length)
		return arena_printf(arena, "From layer %u", (unsigned)finding->layer_number);
	if (!whole && length > STEP_SHOWN) {
		const char *space = memrchr(step, ' ', STEP_SHOWN);

		step = arena_printf(arena, "%.*s ...", space ? (int)(space - step) : STEP_SHOWN, step);
	}
	return arena_printf(arena, "From layer %u: %s", (unsigned)finding->layer_number, step);
}

struct strings finding_lines(struct arena *arena, const struct finding *finding)
{
	const char *parts[] = {
		finding->message,
		finding_launch_line(arena, finding),
		finding_error_line(arena, finding),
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

/* A single-quoted YAML glob that matches `name`. A byte that cannot be shown is matched by a wildcard. */
static const char *quoted_glob(struct arena *arena, const char *name, const char *tail)
{
	auto_text struct text glob = {0};

	while (*name) {
		uint32_t code_point;
		size_t length = utf8_read(name, &code_point);
		const char *letter = arena_bytes(arena, name, length ? length : 1);

		if (!string_equal(escape_text(arena, letter), letter))
			text_printf(&glob, "%.*s", (int)strlen(letter), "????");
		else
			text_printf(&glob, "%s%s", strchr("*?\\", *name) ? "\\" : *name == '\'' ? "'" : "", letter);
		name += strlen(letter);
	}
	return arena_printf(arena, "'%s%s'", text_string(&glob), tail);
}

const char *finding_ignore_entry(struct arena *arena, const struct finding *finding)
{
	const struct strings *paths = &finding->paths;
	const char *glob = NULL;

	if (rule_is_fixed(finding->rule))
		return NULL;
	if (paths->count == 1) {
		glob = quoted_glob(arena, paths->items[0], "");
	} else if (paths->count) {
		const char *folder = path_folder(arena, paths->items[0]);

		vec_each(path, paths)
			while (!path_within(*path, folder) && !string_equal(folder, "/"))
				folder = path_folder(arena, folder);
		glob = string_equal(folder, "/") ? NULL : quoted_glob(arena, folder, "/**");
	}
	return arena_printf(arena, "{rule: %s%s%s, reason: WHY}", rule_info(finding->rule)->name,
			    glob ? ", path: " : "", glob ? glob : "");
}

static void add_key(struct text *key, const char *string)
{
	text_add(key, string ? string : "");
	text_append(key, "", 1);
}

/* The object of `size` bytes kept under this key, zeroed if it is new. */
static void *find_or_make(struct arena *arena, struct map *map, const struct text *key, size_t size)
{
	void *object = map_get_bytes(map, key->bytes, key->length);

	if (!object) {
		object = arena_alloc(arena, 1, size);
		map_put_bytes(arena, map, arena_bytes(arena, key->bytes, key->length), key->length, object);
	}
	return object;
}

static void add_to_group(struct arena *arena, struct finding_groups *groups, struct map *known,
			 const struct finding *finding, const char *host)
{
	auto_text struct text key = {0};

	text_printf(&key, "%d %d %d %zu ", finding->rule, finding->severity, finding->launch, finding->paths.count);
	add_key(&key, finding->title);
	vec_each(path, &finding->paths)
		add_key(&key, *path);
	struct finding_group *group = find_or_make(arena, known, &key, sizeof(*group));

	/* Two findings of one host on the same files are two causes, not two wordings of one. */
	if (group->last_host == host) {
		add_key(&key, finding->message);
		group = find_or_make(arena, known, &key, sizeof(*group));
	}
	group->last_host = host;

	add_key(&key, finding->message);
	add_key(&key, finding->error_text);
	add_key(&key, finding->fix);
	struct wording *wording = find_or_make(arena, known, &key, sizeof(*wording));

	if (!group->first) {
		group->first = finding;
		vec_push(arena, &groups->all, group);
	}
	if (!wording->finding) {
		wording->finding = finding;
		vec_push(arena, &group->wordings, wording);
	}
	if (!wording->hosts.count || wording->hosts.items[wording->hosts.count - 1] != host)
		vec_push(arena, &wording->hosts, host);
}

static void drop_further_wordings(struct arena *arena, struct finding_group *group)
{
	if (group->wordings.count <= WORDINGS_SHOWN + 1)
		return;
	for (size_t i = WORDINGS_SHOWN; i < group->wordings.count; i++)
		vec_each(host, &group->wordings.items[i]->hosts)
			vec_push(arena, &group->other_hosts, *host);
	group->wordings.count = WORDINGS_SHOWN;
}

struct finding_groups findings_group(struct arena *arena, const struct result *results, const struct strings *labels,
				     bool verbose)
{
	struct finding_groups groups = {0}, lesser = {0};
	struct map known = {0}, known_lesser = {0};

	for (int severity = SEVERITY_FAIL; severity >= SEVERITY_NOTE; severity--) {
		for (size_t i = 0; i < labels->count; i++) {
			vec_each(finding, &results[i].findings) {
				bool hide = finding->lesser && !verbose;

				if ((int)finding->severity == severity)
					add_to_group(arena, hide ? &lesser : &groups, hide ? &known_lesser : &known,
						     finding, labels->items[i]);
			}
		}
	}
	vec_each(group, &groups.all)
		if (!verbose)
			drop_further_wordings(arena, *group);
	groups.hidden = lesser.all.count;
	return groups;
}

const char *group_other_hosts_line(struct arena *arena, const struct finding_group *group)
{
	if (!group->other_hosts.count)
		return NULL;
	return arena_printf(arena, "Likewise on %s; --verbose gives the details.",
			    strings_join(arena, &group->other_hosts, ", "));
}
