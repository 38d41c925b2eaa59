/* Reads the tables of libraries.yaml. */
#include "host/libraries.h"

#include <string.h>

#include "base/text.h"

static const char *const role_names[ROLE_COUNT] = {"none",        "required", "core",   "side",
						   "alternative", "optional", "tooling"};

const char *role_name(enum role role)
{
	return role_names[role];
}

struct flag {
	const char *key;
	bool *value;
};

/* `flags` ends with a zeroed one. */
static bool read_flags(const struct value *row, const struct flag *flags, struct error *error)
{
	for (; flags->key; flags++)
		if (!value_read_bool(row, flags->key, flags->value, error))
			return false;
	return true;
}

static bool read_role(const struct value *row, enum role *role, struct error *error)
{
	unsigned choice = ROLE_NONE;
	bool read = value_read_choice(row, "role", role_names, ROLE_COUNT, &choice, error);

	*role = (enum role)choice;
	return read;
}

/* The member `key` as a map whose own keys are versions; an empty one if it is absent. */
static const struct value *versioned(const struct value *row, const char *key, struct error *error)
{
	static const struct value empty = {.kind = VALUE_MAP};
	const struct value *map = value_get(row, key);
	struct version version;

	if (!map)
		return &empty;
	bool valid = map->kind == VALUE_MAP;

	vec_each(item, &map->items)
		valid = valid && version_parse((*item)->key, &version);
	if (!valid)
		value_error(map, error, "%s must be a map whose keys are versions", key);
	return valid ? map : NULL;
}

static bool read_sonames(struct arena *arena, const struct value *row, struct known_library *library,
			 struct error *error)
{
	const struct value *map = versioned(row, "sonames", error);

	if (!map)
		return false;
	vec_each(item, &map->items) {
		if ((*item)->kind != VALUE_SCALAR)
			return value_error(*item, error, "a soname's suffix must be one value");
		vec_push(arena, &library->sonames, (struct soname_suffix){version_prefix((*item)->key), (*item)->text});
	}
	return true;
}

static bool read_range(const struct value *item, unsigned *lowest, unsigned *highest, struct error *error)
{
	static const char *const keys[] = {"lowest", "highest", "install", NULL};

	return value_check_keys(item, keys, error) && value_read_unsigned(item, "lowest", lowest, error) &&
	       value_read_unsigned(item, "highest", highest, error);
}

static bool read_gpus(struct arena *arena, const struct value *row, struct known_library *library, struct error *error)
{
	const struct value *map = versioned(row, "gpus", error);

	if (!map)
		return false;
	vec_each(item, &map->items) {
		struct gpu_support support = {.from = version_prefix((*item)->key)};

		if (!read_range(*item, &support.lowest, &support.highest, error))
			return false;
		vec_push(arena, &library->gpus, support);
	}
	return true;
}

static bool read_parts(struct arena *arena, const struct value *row, struct known_library *library, struct error *error)
{
	static const char *const keys[] = {"needed", "others", NULL};
	const struct value *map = versioned(row, "parts", error);

	if (!map)
		return false;
	vec_each(item, &map->items) {
		struct library_parts parts = {.major = version_prefix((*item)->key).field[0]};

		if (!value_check_keys(*item, keys, error) ||
		    !value_read_strings(arena, *item, "needed", &parts.needed, error) ||
		    !value_read_strings(arena, *item, "others", &parts.others, error))
			return false;
		vec_push(arena, &library->parts, parts);
	}
	return true;
}

static bool read_library(struct arena *arena, const struct value *row, struct libraries *into, struct error *error)
{
	static const char *const keys[] = {
		"names",   "package",  "title",      "role",    "warns",   "headline", "toolkit_version",
		"runtime", "compiler", "same_major", "jetpack", "sonames", "gpus",     "parts",
		"opens",   "may_open", "deb",        "wheel",   "flavour", NULL};
	struct known_library library = {.package = value_text(row, "package"),
					.title = value_text(row, "title"),
					.deb = value_text(row, "deb"),
					.wheel = value_text(row, "wheel"),
					.flavour = value_text(row, "flavour")};
	const struct flag flags[] = {{"warns", &library.warns},
				     {"headline", &library.headline},
				     {"toolkit_version", &library.toolkit_version},
				     {"runtime", &library.runtime},
				     {"compiler", &library.compiler},
				     {"same_major", &library.same_major},
				     {"jetpack", &library.jetpack},
				     {0}};

	if (!value_check_keys(row, keys, error) || !value_read_strings(arena, row, "names", &library.names, error) ||
	    !read_role(row, &library.role, error) || !read_flags(row, flags, error) ||
	    !read_sonames(arena, row, &library, error) || !read_gpus(arena, row, &library, error) ||
	    !read_parts(arena, row, &library, error) ||
	    !value_read_strings(arena, row, "opens", &library.opens, error) ||
	    !value_read_strings(arena, row, "may_open", &library.may_open, error))
		return false;
	library.nvidia = library.role == ROLE_CORE || library.role == ROLE_SIDE;
	vec_push(arena, &into->libraries, library);
	return true;
}

static bool read_builds(struct arena *arena, const struct value *row, struct known_package *package,
			struct error *error)
{
	const struct value *map = versioned(row, "builds", error);

	if (!map)
		return false;
	vec_each(item, &map->items) {
		struct package_build build = {.cuda = version_prefix((*item)->key),
					      .install = value_text(*item, "install")};

		if (!read_range(*item, &build.lowest, &build.highest, error))
			return false;
		if (!build.install)
			return value_error(*item, error, "a build needs an install command");
		vec_push(arena, &package->builds, build);
	}
	return true;
}

static bool read_package(struct arena *arena, const struct value *row, struct libraries *into, struct error *error)
{
	static const char *const keys[] = {"names",
					   "title",
					   "role",
					   "warns",
					   "nvidia",
					   "wheels",
					   "falls_back",
					   "uses_gpu",
					   "back_end",
					   "often_cpu",
					   "overwrites",
					   "install",
					   "builds",
					   "selected_by",
					   "assembler",
					   "assembler_variable",
					   "needs_c_compiler",
					   "always_compiles",
					   NULL};
	static const char *const lookups[] = {
		[WHEELS_LAST] = "last", [WHEELS_FIRST] = "first", [WHEELS_NEVER] = "never"};
	struct known_package package = {.title = value_text(row, "title"),
					.install = value_text(row, "install"),
					.selected_by = value_text(row, "selected_by"),
					.assembler = value_text(row, "assembler"),
					.assembler_variable = value_text(row, "assembler_variable")};
	const struct flag flags[] = {{"warns", &package.warns},
				     {"nvidia", &package.nvidia},
				     {"falls_back", &package.falls_back},
				     {"uses_gpu", &package.uses_gpu},
				     {"often_cpu", &package.often_cpu},
				     {"overwrites", &package.overwrites},
				     {"needs_c_compiler", &package.needs_c_compiler},
				     {"always_compiles", &package.always_compiles},
				     {0}};
	unsigned lookup = WHEELS_LAST;

	if (!value_check_keys(row, keys, error) || !value_read_strings(arena, row, "names", &package.names, error) ||
	    !read_role(row, &package.role, error) || !read_flags(row, flags, error) ||
	    !value_read_choice(row, "wheels", lookups, ARRAY_LENGTH(lookups), &lookup, error) ||
	    !value_read_strings(arena, row, "back_end", &package.back_end, error) ||
	    !read_builds(arena, row, &package, error))
		return false;
	package.wheels = (enum wheel_lookup)lookup;
	vec_push(arena, &into->packages, package);
	return true;
}

static bool read_place(struct arena *arena, const struct value *row, struct libraries *into, struct error *error)
{
	static const char *const keys[] = {"paths", "role", "toolkit", NULL};
	struct known_place place = {0};

	if (!value_check_keys(row, keys, error) || !value_read_strings(arena, row, "paths", &place.paths, error) ||
	    !read_role(row, &place.role, error) || !value_read_bool(row, "toolkit", &place.toolkit, error))
		return false;
	vec_push(arena, &into->places, place);
	return true;
}

static bool read_system_package(struct arena *arena, const struct value *row, struct libraries *into,
				struct error *error)
{
	static const char *const keys[] = {"package", "sonames", NULL};
	struct strings sonames = {0};

	if (!value_check_keys(row, keys, error) || !value_read_strings(arena, row, "sonames", &sonames, error))
		return false;
	vec_each(soname, &sonames)
		vec_push(arena, &into->system, (struct system_library){*soname, value_text(row, "package")});
	return true;
}

static bool read_names(struct arena *arena, const struct value *row, struct libraries *into, struct error *error)
{
	static const char *const keys[] = {"interpreters", "shells",       "wrappers", "c_compilers",
					   "driver_needs", "not_on_tegra", NULL};
	struct strings *const lists[] = {&into->interpreters, &into->shells,       &into->wrappers,
					 &into->c_compilers,  &into->driver_needs, &into->not_on_tegra};

	if (!value_check_keys(row, keys, error))
		return false;
	for (size_t i = 0; keys[i]; i++) {
		struct strings names = {0};

		if (!value_read_strings(arena, row, keys[i], &names, error))
			return false;
		vec_each(name, &names)
			vec_push(arena, lists[i], *name);
	}
	return true;
}

static const struct table {
	const char *key;
	bool (*read_row)(struct arena *arena, const struct value *row, struct libraries *into, struct error *error);
} tables[] = {
	{"libraries", read_library}, {"packages", read_package},
	{"places", read_place},      {"system_packages", read_system_package},
	{"names", read_names},
};

static const struct table *find_table(const char *key)
{
	array_each(table, tables)
		if (string_equal(table->key, key))
			return table;
	return NULL;
}

bool libraries_owns_table(const char *key)
{
	return find_table(key) != NULL;
}

#define append_all(arena, to, from)                                                                                    \
	vec_each(earlier, from)                                                                                        \
	vec_push(arena, to, *earlier)

bool libraries_read_table(struct arena *arena, const struct value *table, struct libraries *libraries,
			  struct error *error)
{
	const struct table *kind = find_table(table->key);
	struct libraries merged = *libraries;

	memset(&merged, 0, offsetof(struct libraries, interpreters));

	if (!kind || table->kind != VALUE_LIST)
		return value_error(table, error, "%s must be a list of rows", table->key);
	vec_each(row, &table->items)
		if (!kind->read_row(arena, *row, &merged, error))
			return false;
	append_all(arena, &merged.libraries, &libraries->libraries);
	append_all(arena, &merged.packages, &libraries->packages);
	append_all(arena, &merged.places, &libraries->places);
	append_all(arena, &merged.system, &libraries->system);
	*libraries = merged;
	return true;
}
