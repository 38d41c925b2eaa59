#include <ctype.h>

#include "scan/metadata.h"

/* The name that `text` starts with, as PEP 503 normalises it. */
static const char *project_name(struct arena *arena, const char *text)
{
	auto_text struct text name = {0};

	while (isalnum((unsigned char)*text)) {
		char letter = (char)tolower((unsigned char)*text++);
		size_t separators = strspn(text, "-_.");

		text_append(&name, &letter, 1);
		text += separators;
		if (separators && isalnum((unsigned char)*text))
			text_add(&name, "-");
	}
	return arena_string(arena, text_string(&name));
}

/* A marker for the platform is taken to hold, since CUDA's wheels all carry one for Linux. An extra is a choice. */
static bool is_unconditional(const char *requirement)
{
	const char *marker = strchr(requirement, ';');

	return !marker || (!strstr(marker, "extra") && (strstr(marker, "inux") || strstr(marker, "!=")));
}

/* True unless a test of the platform in one alternative of a marker fails on Linux. */
static bool alternative_holds(char *alternative)
{
	for (char *test = alternative, *next; test; test = next) {
		if ((next = strstr(test, " and ")))
			*next++ = '\0';
		bool of_platform =
			strstr(test, "sys_platform") || strstr(test, "platform_system") || strstr(test, "os_name");
		bool names_linux = strcasestr(test, "linux") || strstr(test, "posix");

		if (of_platform && names_linux == (strstr(test, "!=") || strstr(test, "not in")))
			return false;
	}
	return true;
}

/* Which Python runs is not known here, so a marker that asks is taken not to hold. One for the CPU is taken to hold. */
static bool marker_holds(const char *marker)
{
	auto_free char *copy = memory_string(marker);

	if (strstr(marker, "python_version") || strstr(marker, "python_full_version"))
		return false;
	for (char *alternative = copy, *next; alternative; alternative = next) {
		if ((next = strstr(alternative, " or ")))
			*next++ = '\0';
		if (alternative_holds(alternative))
			return true;
	}
	return false;
}

/* From "name[extras] (>= 1, < 2); marker". NULL if there is none, or a URL in its place. */
static const char *specifier_of(struct arena *arena, const char *requirement)
{
	auto_text struct text specifier = {0};

	for (const char *at = requirement + strcspn(requirement, "<>=!~@;"); *at && *at != ';' && *at != '@'; at++)
		if (!strchr(" \t()", *at))
			text_append(&specifier, at, 1);
	return arena_string(arena, specifier.bytes);
}

static void add_dependencies(struct arena *arena, const char *requirement, struct dependencies *list)
{
	const char *marker = strchrnul(requirement, ';');

	if (!marker_holds(marker))
		return;
	struct dependency dependency = {project_name(arena, requirement), specifier_of(arena, requirement)};

	for (const char *at = marker; (at = strstr(at, "extra"));) {
		at += strlen("extra");
		size_t signs = strspn(at, " =\"'");

		if (!memchr(at, '=', signs))
			continue;
		dependency.extra = project_name(arena, at + signs);
		vec_push(arena, list, dependency);
	}
	if (dependency.specifier && !strstr(marker, "extra"))
		vec_push(arena, list, dependency);
}

bool python_read_metadata(struct arena *arena, struct reader *in, struct metadata *metadata)
{
	auto_text struct text line = {0};
	struct declared_package package = {0};

	while (reader_line(in, &line) && line.length) {
		const char *value;

		if (!package.name && (value = metadata_field(line.bytes, "Name")))
			package.name = project_name(arena, value);
		if (!package.version && (value = metadata_field(line.bytes, "Version")))
			package.version = arena_string(arena, value);
		if ((value = metadata_field(line.bytes, "Requires-Dist")) && is_unconditional(value))
			vec_push(arena, &package.requires, project_name(arena, value));
		if (value)
			add_dependencies(arena, value, &package.dependencies);
		if (!metadata_has_room(arena, package.requires.count + package.dependencies.count))
			return false;
	}
	strings_sort(&package.requires);
	if (package.name && *package.name && package.version)
		vec_push(arena, &metadata->packages, package);
	return true;
}

bool python_read_wheel(struct arena *arena, struct reader *in, struct metadata *metadata)
{
	auto_text struct text line = {0};

	while (!metadata->tag && reader_line(in, &line))
		metadata->tag = arena_string(arena, metadata_field(line.bytes, "Tag"));
	return true;
}

/* Cuts the first field off a line of CSV, in place, and returns the rest. */
static char *cut_field(char *line)
{
	char *in = line, *out = line;

	for (bool quoted = false; *in && (quoted || *in != ','); in++) {
		if (*in != '"')
			*out++ = *in;
		else if (quoted && in[1] == '"')
			*out++ = *in++;
		else
			quoted = !quoted;
	}
	in += *in != '\0';
	*out = '\0';
	return in;
}

/* Lists are sorted, so a repeat is nearly always of the name before it. */
static bool add_top_level(struct arena *arena, struct strings *names, const char *name)
{
	if (*name && (!names->count || strcmp(names->items[names->count - 1], name) != 0))
		vec_push(arena, names, arena_string(arena, name));
	return metadata_has_room(arena, names->count);
}

bool python_read_record(struct arena *arena, struct reader *in, struct metadata *metadata)
{
	auto_text struct text line = {0};
	bool room = true;

	while (room && reader_line(in, &line)) {
		const char *size = cut_field(cut_field(line.bytes));
		char *slash = strchr(line.bytes, '/');

		room = metadata_list_file(arena, metadata, line.bytes, strtoull(size, NULL, 10));
		if (slash && line.bytes[0] != '.') {
			*slash = '\0';
			room &= add_top_level(arena, &metadata->top_level, line.bytes);
		}
	}
	strings_sort(&metadata->top_level);
	return room;
}

bool python_read_top_level(struct arena *arena, struct reader *in, struct metadata *metadata)
{
	auto_text struct text line = {0};
	bool room = true;

	while (room && reader_line(in, &line))
		room = add_top_level(arena, &metadata->top_level, string_trim(line.bytes));
	strings_sort(&metadata->top_level);
	return room;
}
