#include "ldso/load_set.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"

struct objects {
	struct object **items;
	size_t count, capacity;
};

struct loading {
	struct linker *linker;
	const struct stack *stack;
	struct process *process;
	struct objects objects; /* those that this process adds to its base, breadth first */
};

struct object *process_find(const struct process *process, const char *name)
{
	for (; process; process = process->base) {
		struct object *object = map_get(&process->loaded, name);

		if (object)
			return object;
	}
	return NULL;
}

static struct object *add_object(struct loading *loading, const struct unit *unit, const char *path,
				 const struct requester *loader)
{
	struct arena *arena = loading->linker->arena;
	struct object *object = arena_object(arena, struct object);

	object->unit = unit;
	object->requester = search_requester(arena, loading->stack, unit, path, loader);
	vec_each(name, &unit->binary->needed)
		vec_push(arena, &object->edges, (struct edge){.name = *name, .kind = EDGE_NEEDED});
	opened_names(loading->linker, object);
	if (object->requester.cut_short)
		loading->linker->past_limit = "folders in a run path";
	/* Memory counts as work too. */
	loading->linker->steps += object->edges.count * 16;
	vec_each(folder, &object->requester.run_path)
		loading->linker->steps += strlen(*folder) / 4;
	map_put(arena, &loading->process->loaded, unit->path, object);
	if (unit->binary->soname && !process_find(loading->process, unit->binary->soname))
		map_put(arena, &loading->process->loaded, unit->binary->soname, object);
	vec_push(arena, &loading->objects, object);
	return object;
}

static bool could_serve(struct loading *loading, const struct unit *unit)
{
	/* Each place in the facts is a few globs to try. */
	loading->linker->steps += loading->stack->facts->libraries.places.count * 16;
	return unit->binary->format == BINARY_LIBRARY && unit->binary->cpu == loading->stack->cpu &&
	       !stack_is_tooling_place(loading->stack, unit->path);
}

static struct choice choose(const struct unit *unit, enum choice_reason reason)
{
	return (struct choice){CHOICE_IMAGE, reason, unit->path, unit->node};
}

static bool same_environment(const struct unit *root, const struct unit *unit)
{
	const struct package *package = unit->node->package;

	if (unit->site_packages)
		return string_equal(root->site_packages, unit->site_packages);
	return package && package->manager == PACKAGE_CONDA && path_within(root->path, package->root);
}

static enum wheel_lookup wheel_lookup(const struct process *process)
{
	return process->root->known_package ? process->root->known_package->wheels : WHEELS_LAST;
}

/* A copy that Python code can load by path. The package's own comes first, then the one that NVIDIA ships. */
static const struct unit *environment_copy(struct loading *loading, const char *name)
{
	const struct process *base = loading->process->base;
	const struct unit *root = loading->process->root, *best = NULL;
	const struct unit *importer = base && unit_is_framework_core(base->root) ? base->root : root;
	bool finds_wheels = importer != root || !root->component || root->finds_wheels;

	vec_each(item, stack_named(loading->stack, name)) {
		const struct unit *unit = *item;

		loading->linker->steps++;
		if ((!same_environment(root, unit) && !same_environment(importer, unit)) || !could_serve(loading, unit))
			continue;
		if (unit->node->package == root->node->package)
			return unit;
		if ((finds_wheels || !unit->nvidia) && (!best || strstr(unit->path, "/nvidia/")))
			best = unit;
	}
	return best;
}

static size_t shared_prefix(const char *left, const char *right)
{
	size_t length = 0;

	while (left[length] && left[length] == right[length])
		length++;
	return length;
}

/* The nearest copy that a longer library path would reach. */
static const struct unit *off_path_copy(struct loading *loading, const char *name)
{
	const char *from = loading->process->root->path;
	const struct unit *best = NULL;

	vec_each(item, stack_named(loading->stack, name)) {
		const struct unit *unit = *item;

		loading->linker->steps++;
		if ((!best || shared_prefix(from, unit->path) > shared_prefix(from, best->path)) &&
		    node_follow(node_child(unit->node->parent, name)) == unit->node && could_serve(loading, unit))
			best = unit;
	}
	return best;
}

/* False where we know who loads the process and how, so that the loader's own search is the whole story. */
static bool search_may_differ(const struct process *process, const struct edge *edge, const struct unit *copy)
{
	if (process->path_may_change || edge->kind == EDGE_OPENS)
		return true;
	if (process->python)
		return copy->site_packages || wheel_lookup(process) == WHEELS_FIRST;
	return process->root->binary->format == BINARY_LIBRARY;
}

static struct choice find_library(struct loading *loading, const struct object *object, const struct edge *edge)
{
	const struct process *process = loading->process;
	const struct search *search = loading->linker->search;
	const struct unit *copy = process->python ? environment_copy(loading, edge->name) : NULL;

	if (copy && copy->nvidia && wheel_lookup(process) == WHEELS_FIRST)
		return choose(copy, REASON_PYTHON);
	struct choice choice = search_library(loading->linker->arena, search, &object->requester, edge->name);

	loading->linker->steps += search->library_path.count + search->cache.count;
	for (const struct requester *loader = &object->requester; loader; loader = loader->loader)
		loading->linker->steps += loader->run_path.count + 1;
	if (choice.kind != CHOICE_MISSING)
		return choice;
	if (copy)
		return choose(copy, REASON_PYTHON);
	copy = edge->kind == EDGE_MAY_OPEN ? NULL : off_path_copy(loading, edge->name);
	return copy && search_may_differ(process, edge, copy) ? choose(copy, REASON_OFF_PATH) : choice;
}

/* A name among a file's strings can be a fallback for another CUDA major, which is never reached. */
static bool is_plausible(const struct object *object, const struct edge *edge, const struct unit *found)
{
	struct version own = object->unit->cuda;

	return edge->kind != EDGE_MAY_OPEN || !version_known(own) || !version_known(found->cuda) ||
	       own.field[0] == found->cuda.field[0];
}

static void resolve(struct loading *loading, struct object *object, struct edge *edge)
{
	if (stack_driver_library(loading->stack, edge->name)) {
		edge->choice.kind = CHOICE_HOST;
		return;
	}
	edge->target = process_find(loading->process, edge->name);
	if (edge->target) {
		edge->choice = choose(edge->target->unit, REASON_LOADED);
		return;
	}
	if (loading->linker->steps > LIMIT_RESOLVE_STEPS) {
		edge->kind = EDGE_MAY_OPEN;
		return;
	}
	edge->choice = find_library(loading, object, edge);
	const struct unit *unit =
		edge->choice.kind == CHOICE_IMAGE ? stack_unit(loading->stack, edge->choice.node) : NULL;

	if (!unit)
		return;
	if (!is_plausible(object, edge, unit)) {
		edge->choice = (struct choice){0};
		return;
	}
	edge->target = process_find(loading->process, unit->path);
	if (!edge->target) {
		edge->target = add_object(loading, unit, edge->choice.path, &object->requester);
		edge->target->via = edge;
	}
	map_put(loading->linker->arena, &loading->process->loaded, edge->name, edge->target);
}

/* Whatever is needed loads, breadth first, before anything is opened by name. */
static void load_all(struct loading *loading)
{
	for (size_t needed = 0, opened = 0; opened < loading->objects.count;) {
		bool needs = needed < loading->objects.count;
		struct object *object = loading->objects.items[needs ? needed++ : opened++];

		vec_each(edge, &object->edges)
			if ((edge->kind == EDGE_NEEDED) == needs)
				resolve(loading, object, edge);
	}
}

static void use(struct linker *linker, struct process *process, struct object *object, bool soft)
{
	linker->steps++;
	if (!object || object->last_visitor == linker->visits || linker->steps > LIMIT_RESOLVE_STEPS)
		return;
	object->last_visitor = linker->visits;
	vec_push(linker->arena, &process->uses, (struct use){object, soft});
}

static void collect_uses(struct linker *linker, struct process *process)
{
	linker->visits++;
	use(linker, process, process->first, false);
	for (int soft = 0; soft <= 1; soft++)
		for (size_t i = 0; i < process->uses.count; i++)
			vec_each(edge, &process->uses.items[i].object->edges)
				if (soft || edge->kind != EDGE_MAY_OPEN)
					use(linker, process, edge->target, soft);
}

void process_load(struct linker *linker, struct process *process)
{
	struct loading loading = {linker, linker->search->stack, process};
	const struct process *program = process->base;

	while (program && program->base)
		program = program->base;
	bool hosted = program && program->root->binary->format == BINARY_PROGRAM;

	process->first = process_find(process->base, process->root->path);
	if (!process->first)
		process->first = add_object(&loading, process->root, process->root->path,
					    hosted ? &program->first->requester : NULL);
	load_all(&loading);
	collect_uses(linker, process);
	vec_each(object, &loading.objects)
		faults_find(linker, process, *object);
}
