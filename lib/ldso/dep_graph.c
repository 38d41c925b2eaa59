#include "ldso/dep_graph.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"

struct builder {
	struct linker linker;
	const struct stack *stack;
	struct links *links;
	struct process **by_root;
	struct map interpreters; /* by site-packages folder */
	struct map needed_names;
	struct map told; /* faults */
	VEC(const struct process *) frameworks;
};

static bool has_path_script(const struct node *folder)
{
	if (folder)
		vec_each(child, &folder->children)
			if ((*child)->type == ENTRY_FILE && (*child)->content->script &&
			    (*child)->content->script->sets_library_path)
				return true;
	return false;
}

/* An application outside the system's folders is often started by a script beside it. */
static bool has_launcher(struct builder *builder, const struct unit *unit)
{
	const struct node *folder = unit->node->parent;

	if (unit->binary->format != BINARY_PROGRAM || path_within(unit->path, "/usr/bin") ||
	    path_within(unit->path, "/bin"))
		return false;
	builder->linker.steps += folder->children.count;
	return has_path_script(folder) || (folder->parent && folder->parent->parent && has_path_script(folder->parent));
}

/* An extension outside site-packages comes from an editable install. */
static bool is_python_library(const struct unit *unit)
{
	return unit->binary->format == BINARY_LIBRARY &&
	       (unit->site_packages || strstr(unit->node->name, ".cpython-") || strstr(unit->node->name, ".abi3."));
}

static struct process *add_process(struct builder *builder, struct process model)
{
	struct process *process = arena_object(builder->linker.arena, struct process);
	struct links *links = builder->links;

	*process = model;
	process->index = links->processes.count;
	process->python = is_python_library(model.root);
	process->path_may_change =
		links->entry.sets_library_path || (!model.entry && has_launcher(builder, model.root));
	if (links->options.only && model.root != links->options.only && process->stake > STAKE_NOTE)
		process->stake = STAKE_NOTE;
	process_load(&builder->linker, process);
	vec_push(builder->linker.arena, &links->processes, process);
	builder->by_root[model.root->index] = process;
	if (process->stake == STAKE_FULL && !model.root->alternatives)
		vec_each(use, &process->uses)
			builder->linker.in_use[use->object->unit->index] |= !use->soft;
	return process;
}

/* PREFIX/lib/python3.N/site-packages belongs to PREFIX/bin/python3.N, or on Debian to /usr/bin's. */
static const struct unit *find_interpreter(const struct builder *builder, const char *site_packages)
{
	struct arena *arena = builder->linker.arena;
	const char *versioned = path_folder(arena, site_packages);
	const char *folders[] = {path_clean(arena, path_join(arena, versioned, "../../bin")), "/usr/bin"};
	const char *names[] = {path_name(versioned), "python3", "python"};

	array_each(folder, folders) {
		array_each(name, names) {
			const struct unit *unit =
				stack_unit(builder->stack,
					   inventory_find(builder->stack->inventory, path_join(arena, *folder, *name)));

			if (unit && unit->binary->format == BINARY_PROGRAM && unit->binary->cpu == builder->stack->cpu)
				return unit;
		}
	}
	return NULL;
}

static const struct process *interpreter_process(struct builder *builder, const char *site_packages)
{
	const struct process **slot = map_get(&builder->interpreters, site_packages);

	if (!slot) {
		const struct unit *python = find_interpreter(builder, site_packages);

		slot = arena_object(builder->linker.arena, const struct process *);
		if (python)
			*slot = builder->by_root[python->index]
					? builder->by_root[python->index]
					: add_process(builder, (struct process){.root = python});
		map_put(builder->linker.arena, &builder->interpreters, site_packages, slot);
	}
	return *slot;
}

/* True if Python imports the framework of `core` before it loads `unit`. */
static bool builds_on(struct builder *builder, const struct unit *unit, const struct unit *core)
{
	const struct package *own = unit->node->package, *framework = core->node->package;

	if (unit == core || !is_python_library(unit) || !framework)
		return false;
	if (own == framework)
		return !unit_is_framework_core(unit);
	vec_each(name, &unit->binary->needed)
		vec_each(other, stack_named(builder->stack, *name))
			if (++builder->linker.steps > LIMIT_RESOLVE_STEPS || (*other)->node->package == framework)
				return true;
	builder->linker.steps += unit->binary->needed.count + (own ? own->requires.count : 0);
	return own && strings_contain(&own->requires, framework->name);
}

/* A framework in the unit's own environment comes first. One elsewhere serves an editable install, or a venv over the
 * system's. */
static const struct process *base_of(struct builder *builder, const struct unit *unit)
{
	const struct process *elsewhere = NULL;

	if (!is_python_library(unit))
		return NULL;
	builder->linker.steps += builder->frameworks.count;
	vec_each(framework, &builder->frameworks) {
		const struct unit *core = (*framework)->root;

		if (!builds_on(builder, unit, core))
			continue;
		if (path_within(unit->path, core->node->package->root))
			return *framework;
		if (!elsewhere && core->site_packages &&
		    !(unit->node->package && string_equal(unit->node->package->name, core->node->package->name)))
			elsewhere = *framework;
	}
	if (elsewhere || !unit->site_packages)
		return elsewhere;
	return interpreter_process(builder, unit->site_packages);
}

static void add_root(struct builder *builder, const struct unit *unit, enum stake stake, bool entry)
{
	/* What loads a package's own kernels may be a mere feature, so those are judged for themselves too. */
	bool own_kernels = unit->site_packages && unit->role == ROLE_REQUIRED && unit->has_kernels;
	bool covered = builder->linker.in_use[unit->index] && !unit_is_framework_core(unit) && !unit->alternatives &&
		       !own_kernels;

	if (builder->by_root[unit->index] || unit->foreign || (covered && !entry) ||
	    builder->linker.steps > LIMIT_RESOLVE_STEPS)
		return;
	const struct process *process = add_process(
		builder,
		(struct process){.root = unit, .stake = stake, .entry = entry, .base = base_of(builder, unit)});

	if (unit_is_framework_core(unit))
		vec_push(builder->linker.arena, &builder->frameworks, process);
}

static bool builds_on_a_framework(struct builder *builder, const struct unit *unit, const struct units *cores)
{
	vec_each(core, cores)
		if (builder->linker.steps > LIMIT_RESOLVE_STEPS || builds_on(builder, unit, *core))
			return true;
	return false;
}

static void add_frameworks(struct builder *builder)
{
	struct units cores = {0};

	vec_each(unit, &builder->stack->cuda_units)
		if (unit_is_framework_core(*unit))
			vec_push(builder->linker.arena, &cores, *unit);
	if (cores.count > LIMIT_FRAMEWORKS) {
		cores.count = LIMIT_FRAMEWORKS;
		builder->linker.past_limit = "frameworks";
	}
	for (int layered = 0; layered <= 1; layered++)
		vec_each(core, &cores)
			if (layered || !builds_on_a_framework(builder, *core, &cores))
				add_root(builder, *core, STAKE_FULL, *core == builder->links->options.only);
}

/* Programs, then libraries that nothing links to, then the rest: a library is best judged as its user loads it. */
static unsigned load_order(const struct builder *builder, const struct unit *unit)
{
	const char *name = unit->binary->soname ? unit->binary->soname : unit->node->name;

	if (unit->binary->format == BINARY_PROGRAM || (unit->known && unit->known->parts.count))
		return 0;
	return map_get(&builder->needed_names, name) ? 2 : 1;
}

/* Returns how many files have the role. */
static size_t add_role(struct builder *builder, enum role role, enum stake stake, bool kernels_only)
{
	size_t count = 0;

	for (unsigned order = 0; order <= 2; order++) {
		vec_each(item, &builder->stack->cuda_units) {
			const struct unit *unit = *item;

			if (unit->role != role || unit->foreign || load_order(builder, unit) != order ||
			    (kernels_only && !(unit->has_kernels && unit_is_elf(unit))))
				continue;
			add_root(builder, unit, stake == STAKE_NOTE && unit->warns ? STAKE_WARN : stake, false);
			count++;
		}
	}
	return count;
}

/* A program that only starts the runtime, such as deviceQuery, shows nothing about the libraries around it. */
static bool is_application(const struct stack *stack, const struct process *process)
{
	bool runtime = false, driver = false;

	vec_each(use, &process->uses) {
		const struct unit *unit = use->object->unit;

		if (!use->soft && !unit_is_runtime(unit) &&
		    (unit->has_kernels || unit->makes_ptx || unit_is_framework_core(unit) ||
		     unit_needs_core_library(stack, unit)))
			return true;
		runtime |= unit->uses_runtime;
		driver |= unit->component != NULL;
	}
	return process->entry && driver && !runtime && !entry_is_interpreter(stack, process->root->node->name);
}

static void add_deciding_libraries(struct builder *builder)
{
	vec_each(process, &builder->links->processes)
		if (is_application(builder->stack, *process))
			return;
	builder->links->libraries_decide = true;
	if (!add_role(builder, ROLE_CORE, STAKE_FULL, false) && !add_role(builder, ROLE_SIDE, STAKE_FULL, false))
		add_role(builder, ROLE_OPTIONAL, STAKE_FULL, true);
}

static void add_roots(struct builder *builder)
{
	struct links *links = builder->links;

	vec_each(unit, &links->entry.units)
		if (*unit != links->options.only && (*unit)->binary->cpu == builder->stack->cpu)
			add_root(builder, *unit, STAKE_FULL, true);
	add_frameworks(builder);
	if (links->options.only)
		add_root(builder, links->options.only, STAKE_FULL, true);
	add_role(builder, ROLE_REQUIRED, STAKE_FULL, false);
	add_role(builder, ROLE_ALTERNATIVE, STAKE_FULL, false);
	if (!links->options.only)
		add_deciding_libraries(builder);
	add_role(builder, ROLE_OPTIONAL, STAKE_NOTE, false);
}

static bool run_path_has_driver(const struct builder *builder, const struct object *object)
{
	vec_each(folder, &object->requester.run_path)
		if (node_follow(node_child(inventory_find(builder->stack->inventory, *folder), "libcuda.so.1")))
			return true;
	return false;
}

/* A framework's faults are met by each of its extensions. Those that only some feature reaches need telling once. */
static bool is_news(struct builder *builder, const struct process *process, const struct use *use,
		    const struct fault *fault)
{
	if ((!use->soft && !(fault->edge && fault->edge->kind == EDGE_MAY_OPEN)) || process->root->alternatives)
		return true;
	if (map_get_bytes(&builder->told, &fault, sizeof(fault)))
		return false;
	const struct fault **key = arena_object(builder->linker.arena, const struct fault *);

	*key = fault;
	map_put_bytes(builder->linker.arena, &builder->told, key, sizeof(*key), fault);
	return true;
}

static void collect(struct builder *builder, const struct process *process)
{
	struct links *links = builder->links;
	bool may_shadow = process->stake == STAKE_FULL && stack_named(builder->stack, "libcuda.so.1")->count;

	vec_each(use, &process->uses) {
		vec_each(fault, &use->object->faults)
			if (++builder->linker.steps <= LIMIT_RESOLVE_STEPS && is_news(builder, process, use, fault))
				vec_push(builder->linker.arena, &links->faults,
					 (struct process_fault){process, fault, use->soft});
		if (may_shadow && !use->soft && !links->driver_requester && use->object->unit->component &&
		    run_path_has_driver(builder, use->object))
			links->driver_requester = &use->object->requester;
	}
}

static const char *first_limit_passed(const struct builder *builder)
{
	const char *const limits[] = {builder->stack->past_limit, builder->links->search.past_limit,
				      builder->links->entry.past_limit, builder->linker.past_limit};

	array_each(limit, limits)
		if (*limit)
			return *limit;
	return builder->linker.steps > LIMIT_RESOLVE_STEPS ? "steps to resolve its libraries" : NULL;
}

const struct links *links_new(struct arena *arena, const struct stack *stack, const struct link_options *options)
{
	struct links *links = arena_object(arena, struct links);
	struct builder builder = {
		.linker = {.arena = arena,
			   .search = &links->search,
			   .in_use = arena_alloc(arena, stack->units.count, sizeof(bool))},
		.stack = stack,
		.links = links,
		.by_root = arena_alloc(arena, stack->units.count, sizeof(struct process *)),
	};

	links->options = *options;
	links->search = search_new(arena, stack, &options->env, options->cache_rebuilt);
	if (stack->is_root)
		links->entry = entry_programs(arena, stack, &options->env, options->entrypoint);
	vec_each(unit, &stack->cuda_units)
		vec_each(name, &(*unit)->binary->needed)
			map_mark(arena, &builder.needed_names, *name);
	add_roots(&builder);
	vec_each(process, &links->processes)
		collect(&builder, *process);
	links->past_limit = first_limit_passed(&builder);
	return links;
}

const struct process *links_process_of(const struct links *links, const struct unit *unit)
{
	vec_each(process, &links->processes)
		if ((*process)->root == unit)
			return *process;
	return NULL;
}
