/* The libraries that a file opens at run time: those that the facts list for it, and CUDA names among its strings. */
#include <string.h>

#include "stack/process.h"

static void add_edge(struct arena *arena, struct object *object, const char *name, enum edge_kind kind)
{
	if (!name)
		return;
	vec_each(edge, &object->edges)
		if (string_equal(edge->name, name))
			return;
	vec_push(arena, &object->edges, (struct edge){.name = name, .kind = kind});
}

static bool has_stem(const char *name, const char *stem)
{
	const char *rest = name ? string_after(name, stem) : NULL;

	return rest && string_starts(rest, ".so.");
}

/* The soname of a copy in the image that suits the unit, nearest first; NULL if there is none. */
static const char *installed_name(const struct stack *stack, const struct unit *unit, const char *stem)
{
	const char *name = NULL;

	vec_each(item, &stack->cuda_units) {
		const struct unit *other = *item;
		bool suits = !version_known(unit->cuda) || !version_known(other->cuda) ||
			     unit->cuda.field[0] == other->cuda.field[0];

		if (other->nvidia && other->role != ROLE_TOOLING && suits && has_stem(other->binary->soname, stem) &&
		    (!name || string_equal(other->site_packages, unit->site_packages)))
			name = other->binary->soname;
	}
	return name;
}

/* Most files put a soname together at run time, so its number comes from the best evidence there is. */
static const char *full_name(struct arena *arena, const struct stack *stack, const struct unit *unit, const char *stem)
{
	const struct known_library *known = libraries_find(&stack->facts->libraries, stem, NULL);
	const char *suffix = known ? library_suffix(arena, known, unit->cuda) : NULL;

	vec_each(name, &unit->binary->needed)
		if (has_stem(*name, stem))
			return NULL;
	if (suffix)
		return arena_printf(arena, "%s.so.%s", stem, suffix);
	vec_each(name, &unit->binary->dlopen_names)
		if (has_stem(*name, stem))
			return *name;
	const char *installed = installed_name(stack, unit, stem);

	return installed ? installed : arena_printf(arena, "%s.so", stem);
}

static void add_parts(struct arena *arena, struct object *object)
{
	const struct unit *unit = object->unit;

	vec_each(parts, &unit->known->parts) {
		if (parts->major != unit->version.field[0])
			continue;
		vec_each(stem, &parts->needed)
			add_edge(arena, object, arena_printf(arena, "%s.so.%u", *stem, parts->major), EDGE_OPENS);
		vec_each(stem, &parts->others)
			add_edge(arena, object, arena_printf(arena, "%s.so.%u", *stem, parts->major), EDGE_MAY_OPEN);
	}
}

void opened_names(struct arena *arena, const struct stack *stack, struct object *object)
{
	const struct unit *unit = object->unit;

	if (unit->known && unit->role != ROLE_OPTIONAL && unit->role != ROLE_NONE) {
		add_parts(arena, object);
		vec_each(stem, &unit->known->opens)
			add_edge(arena, object, full_name(arena, stack, unit, *stem), EDGE_OPENS);
		vec_each(stem, &unit->known->may_open)
			add_edge(arena, object, full_name(arena, stack, unit, *stem), EDGE_MAY_OPEN);
	}
	/* A name with no number would lead to whichever toolkit the system has, which says nothing about this file. */
	vec_each(name, &unit->binary->dlopen_names)
		if (strstr(*name, ".so.") && (stack_known_name(stack, *name) || stack_driver_library(stack, *name)))
			add_edge(arena, object, *name, EDGE_MAY_OPEN);
}
