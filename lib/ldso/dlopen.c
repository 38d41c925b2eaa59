/* The libraries that a file opens at run time: those that the facts list for it, and CUDA names among its strings. */
#include <string.h>

#include "ldso/load_set.h"

static void add_edge(struct linker *linker, struct object *object, const char *name, enum edge_kind kind)
{
	linker->steps += object->edges.count / 16;
	if (!name)
		return;
	vec_each(edge, &object->edges)
		if (string_equal(edge->name, name))
			return;
	vec_push(linker->arena, &object->edges, (struct edge){.name = name, .kind = kind});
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
static const char *full_name(struct linker *linker, const struct unit *unit, const char *stem)
{
	const struct stack *stack = linker->search->stack;
	const struct known_library *known = libraries_find(&stack->facts->libraries, stem, NULL);
	const char *suffix = known ? library_suffix(linker->arena, known, unit->cuda) : NULL;

	vec_each(name, &unit->binary->needed)
		if (has_stem(*name, stem))
			return NULL;
	if (suffix)
		return arena_printf(linker->arena, "%s.so.%s", stem, suffix);
	vec_each(name, &unit->binary->dlopen_names)
		if (has_stem(*name, stem))
			return *name;
	linker->steps += stack->cuda_units.count;
	const char *installed = installed_name(stack, unit, stem);

	return installed ? installed : arena_printf(linker->arena, "%s.so", stem);
}

static void add_parts(struct linker *linker, struct object *object)
{
	const struct unit *unit = object->unit;

	vec_each(parts, &unit->known->parts) {
		if (parts->major != unit->version.field[0])
			continue;
		vec_each(stem, &parts->needed)
			add_edge(linker, object, arena_printf(linker->arena, "%s.so.%u", *stem, parts->major),
				 EDGE_OPENS);
		vec_each(stem, &parts->others)
			add_edge(linker, object, arena_printf(linker->arena, "%s.so.%u", *stem, parts->major),
				 EDGE_MAY_OPEN);
	}
}

void opened_names(struct linker *linker, struct object *object)
{
	const struct stack *stack = linker->search->stack;
	const struct unit *unit = object->unit;

	if (unit->known && unit->role != ROLE_OPTIONAL && unit->role != ROLE_NONE) {
		add_parts(linker, object);
		vec_each(stem, &unit->known->opens)
			add_edge(linker, object, full_name(linker, unit, *stem), EDGE_OPENS);
		vec_each(stem, &unit->known->may_open)
			add_edge(linker, object, full_name(linker, unit, *stem), EDGE_MAY_OPEN);
	}
	/* A name with no number would lead to whichever toolkit the system has, which says nothing about this file. */
	vec_each(name, &unit->binary->dlopen_names)
		if (strstr(*name, ".so.") && (stack_known_name(stack, *name) || stack_driver_library(stack, *name)))
			add_edge(linker, object, *name, EDGE_MAY_OPEN);
}
