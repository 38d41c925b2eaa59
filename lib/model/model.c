#include "model/model.h"

#include <string.h>

#include "base/path.h"
#include "model/classify.h"

struct unit *stack_unit(const struct stack *stack, const struct node *node)
{
	return map_get_bytes(&stack->by_node, &node, sizeof(node));
}

const struct units *stack_named(const struct stack *stack, const char *name)
{
	static const struct units none;
	const struct units *units = map_get(&stack->by_name, name);

	return units ? units : &none;
}

static const char *soname_key(struct text *key, const struct node *folder, const char *soname)
{
	text_printf(key, "%p %s", (const void *)folder, soname);
	return text_string(key);
}

const struct unit *stack_newest_in(const struct stack *stack, const struct node *folder, const char *soname)
{
	auto_text struct text key = {0};

	return map_get(&stack->by_folder_and_soname, soname_key(&key, folder, soname));
}

static void index_sonames(struct stack *stack)
{
	vec_each(item, &stack->units) {
		const struct node *node = (*item)->node;
		const char *soname = (*item)->binary->soname;

		if (!soname || (*item)->binary->cpu != stack->cpu || !string_starts(node->name, "lib"))
			continue;
		auto_text struct text key = {0};
		const struct unit *newest =
			map_get(&stack->by_folder_and_soname, soname_key(&key, node->parent, soname));

		if (!newest || strverscmp(node->name, newest->node->name) > 0)
			map_put(stack->arena, &stack->by_folder_and_soname,
				arena_string(stack->arena, text_string(&key)), *item);
	}
}

const struct capability *stack_driver_library(const struct stack *stack, const char *name)
{
	const char *end = strstr(name, ".so");

	return end ? map_get_bytes(&stack->driver_libraries, name, (size_t)(end - name)) : NULL;
}

static void index_driver_libraries(struct stack *stack)
{
	vec_each(capability, &stack->facts->capabilities)
		vec_each(library, &capability->libraries)
			if (!map_get(&stack->driver_libraries, *library))
				map_put(stack->arena, &stack->driver_libraries, *library, capability);
}

bool stack_is_tooling_place(const struct stack *stack, const char *path)
{
	const struct known_place *place = libraries_find_place(&stack->facts->libraries, path);

	return place && place->role == ROLE_TOOLING;
}

bool stack_board_library(const struct stack *stack, const char *name)
{
	return stack->cpu == CPU_ARM64 && !stack_driver_library(stack, name) &&
	       globs_match(&stack->facts->board_libraries, name);
}

const struct known_library *stack_known_name(const struct stack *stack, const char *name)
{
	static const struct known_library none;
	const struct known_library *known = map_get(stack->known_names, name);

	if (!known) {
		known = libraries_find(&stack->facts->libraries, library_stem(stack->arena, name), NULL);
		/* Frameworks' files and plug-ins have rows too, but needing one does not make a file CUDA software. */
		if (!known || (!known->nvidia && known->role != ROLE_TOOLING))
			known = &none;
		map_put(stack->arena, stack->known_names, arena_string(stack->arena, name), known);
	}
	return known == &none ? NULL : known;
}

bool unit_is_runtime(const struct unit *unit)
{
	return unit->known && unit->known->runtime;
}

bool unit_is_elf(const struct unit *unit)
{
	return unit->binary->format == BINARY_PROGRAM || unit->binary->format == BINARY_LIBRARY;
}

bool unit_is_framework_core(const struct unit *unit)
{
	return unit->known && unit->known->role == ROLE_REQUIRED && unit->role == ROLE_REQUIRED;
}

bool unit_needs_core_library(const struct stack *stack, const struct unit *unit)
{
	vec_each(name, &unit->binary->needed) {
		const struct known_library *known = stack_known_name(stack, *name);

		if (known && known->role == ROLE_CORE && !known->runtime)
			return true;
	}
	return false;
}

const char *unit_title(const struct unit *unit)
{
	if (unit->known && unit->known->title)
		return unit->known->title;
	if (unit->known_package && unit->known_package->title)
		return unit->known_package->title;
	return unit->node->package ? unit->node->package->name : unit->node->name;
}

static const char *site_packages_of(struct arena *arena, const struct unit *unit)
{
	static const char *const markers[] = {"/site-packages/", "/dist-packages/"};
	const struct package *package = unit->node->package;

	if (package && package->manager == PACKAGE_WHEEL && path_within(unit->path, package->root))
		return package->root;
	array_each(marker, markers) {
		const char *found = strstr(unit->path, *marker);

		if (found)
			return arena_bytes(arena, unit->path, (size_t)(found - unit->path) + strlen(*marker) - 1);
	}
	return NULL;
}

static void index_name(struct stack *stack, const char *name, struct unit *unit)
{
	struct units *units = map_get(&stack->by_name, name);

	if (!units) {
		units = arena_object(stack->arena, struct units);
		map_put(stack->arena, &stack->by_name, name, units);
	}
	vec_push(stack->arena, units, unit);
}

static void add_unit(struct stack *stack, const struct file *file, const struct map *known_packages)
{
	const struct package *package = file->node->package;
	struct unit *unit = arena_object(stack->arena, struct unit);

	unit->index = stack->units.count;
	unit->path = file->path;
	unit->node = file->node;
	unit->binary = node_binary(file->node);
	unit->stem = library_stem(stack->arena, file->node->name);
	unit->site_packages = site_packages_of(stack->arena, unit);
	unit->known_package = package ? map_get(known_packages, package->name) : NULL;
	if (unit->binary->format == BINARY_LIBRARY)
		unit->known = libraries_find(&stack->facts->libraries, unit->stem, package ? package->name : NULL);
	vec_push(stack->arena, &stack->units, unit);
	map_put_bytes(stack->arena, &stack->by_node, &unit->node, sizeof(unit->node), unit);
	index_name(stack, file->node->name, unit);
	if (unit->binary->soname && !string_equal(unit->binary->soname, file->node->name))
		index_name(stack, unit->binary->soname, unit);
}

static struct map find_frameworks(struct stack *stack)
{
	struct map by_name = {0};

	vec_each(package, &stack->inventory->packages) {
		const struct known_package *known = libraries_find_package(&stack->facts->libraries, (*package)->name);

		if (!known)
			continue;
		map_put(stack->arena, &by_name, (*package)->name, known);
		if (!stack_is_tooling_place(stack, path_join(stack->arena, (*package)->root, "")))
			vec_push(stack->arena, &stack->frameworks, (struct framework){*package, known});
	}
	return by_name;
}

enum cpu stack_cpu_of(const struct inventory *inventory)
{
	const struct binary *shell = node_binary(inventory_find(inventory, "/bin/sh"));
	enum cpu cpu = cpu_parse(inventory->image.architecture);
	size_t votes[CPU_OTHER + 1] = {0};

	if (cpu != CPU_UNKNOWN)
		return cpu;
	if (shell)
		return shell->cpu;
	vec_each(file, &inventory->binaries) {
		enum cpu own = node_binary(file->node)->cpu;

		if (own != CPU_UNKNOWN && ++votes[own] > votes[cpu])
			cpu = own;
	}
	return cpu;
}

static bool has_system_library(const struct stack *stack, const char *glob, bool versioned)
{
	vec_each(unit, &stack->units) {
		bool system = string_starts((*unit)->path, "/lib") || string_starts((*unit)->path, "/usr/lib");
		const char *soname = (*unit)->binary->soname;

		if (system && (path_matches(glob, (*unit)->node->name) || (soname && path_matches(glob, soname))) &&
		    (!versioned || (*unit)->binary->version_definitions.count))
			return true;
	}
	return false;
}

static void find_extent(struct stack *stack)
{
	const struct inventory *inventory = stack->inventory;
	enum source_kind source = inventory->image.source;
	bool musl = has_system_library(stack, "ld-musl-*", false);

	stack->is_lone = source == SOURCE_FILE;
	stack->musl = musl && !has_system_library(stack, "libc.so.6", true);
	if (source == SOURCE_FOLDER || source == SOURCE_TAR)
		stack->is_root = musl || inventory_find(inventory, "/etc/os-release") ||
				 (inventory_find(inventory, "/etc") && has_system_library(stack, "libc.so.6", false));
	else
		stack->is_root = source != SOURCE_FILE && source != SOURCE_WHEEL;
}

struct stack *stack_new(const struct facts *facts, const struct inventory *inventory)
{
	struct arena *arena = arena_new();
	struct stack *stack = arena_object(arena, struct stack);

	*stack = (struct stack){.arena = arena, .facts = facts, .inventory = inventory};
	stack->known_names = arena_object(arena, struct map);
	index_driver_libraries(stack);
	struct map known_packages = find_frameworks(stack);

	vec_each(file, &inventory->binaries)
		add_unit(stack, file, &known_packages);
	stack->cpu = stack_cpu_of(inventory);
	index_sonames(stack);
	find_extent(stack);
	classify_versions(stack);
	classify_roles(stack);
	classify_alternatives(stack);
	classify_frameworks(stack);
	classify_origins(stack);
	return stack;
}

void stack_free(struct stack *stack)
{
	if (stack)
		arena_free(stack->arena);
}
