#include "ldso/dep_graph.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"

struct builder {
	struct linker linker;
	const struct image_model *model;
	struct dep_graph *graph;
	struct load_set **by_root;
	struct map interpreters; /* by site-packages folder */
	struct map needed_names;
	struct map told; /* link_errors */
	VEC(const struct load_set *) frameworks;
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
static bool has_launcher(struct builder *builder, const struct binary_file *file)
{
	const struct node *folder = file->node->parent;

	if (file->binary->format != BINARY_PROGRAM || path_within(file->path, "/usr/bin") ||
	    path_within(file->path, "/bin"))
		return false;
	builder->linker.steps += folder->children.count;
	return has_path_script(folder) || (folder->parent && folder->parent->parent && has_path_script(folder->parent));
}

/* An extension outside site-packages comes from an editable install. */
static bool is_python_library(const struct binary_file *file)
{
	return file->binary->format == BINARY_LIBRARY &&
	       (file->site_packages || strstr(file->node->name, ".cpython-") || strstr(file->node->name, ".abi3."));
}

static struct load_set *add_load(struct builder *builder, struct load_set initial)
{
	struct load_set *load = arena_object(builder->linker.arena, struct load_set);
	struct dep_graph *graph = builder->graph;

	*load = initial;
	load->index = graph->loads.count;
	load->python = is_python_library(initial.root);
	load->path_may_change =
		graph->entry.sets_library_path || (!initial.entry && has_launcher(builder, initial.root));
	if (graph->options.only && initial.root != graph->options.only && load->stake > STAKE_NOTE)
		load->stake = STAKE_NOTE;
	load_set_fill(&builder->linker, load);
	vec_push(builder->linker.arena, &graph->loads, load);
	builder->by_root[initial.root->index] = load;
	if (load->stake == STAKE_FULL && !initial.root->variants)
		vec_each(use, &load->uses)
			builder->linker.in_use[use->object->file->index] |= !use->soft;
	return load;
}

/* PREFIX/lib/python3.N/site-packages belongs to PREFIX/bin/python3.N, or on Debian to /usr/bin's. */
static const struct binary_file *find_interpreter(const struct builder *builder, const char *site_packages)
{
	struct arena *arena = builder->linker.arena;
	const char *versioned = path_folder(arena, site_packages);
	const char *folders[] = {path_clean(arena, path_join(arena, versioned, "../../bin")), "/usr/bin"};
	const char *names[] = {path_name(versioned), "python3", "python"};

	array_each(folder, folders) {
		array_each(name, names) {
			const struct binary_file *file =
				model_file(builder->model,
					   inventory_find(builder->model->inventory, path_join(arena, *folder, *name)));

			if (file && file->binary->format == BINARY_PROGRAM && file->binary->cpu == builder->model->cpu)
				return file;
		}
	}
	return NULL;
}

static const struct load_set *interpreter_load(struct builder *builder, const char *site_packages)
{
	const struct load_set **slot = map_get(&builder->interpreters, site_packages);

	if (!slot) {
		const struct binary_file *python = find_interpreter(builder, site_packages);

		slot = arena_object(builder->linker.arena, const struct load_set *);
		if (python)
			*slot = builder->by_root[python->index] ? builder->by_root[python->index]
								: add_load(builder, (struct load_set){.root = python});
		map_put(builder->linker.arena, &builder->interpreters, site_packages, slot);
	}
	return *slot;
}

/* True if Python imports the framework of `core` before it loads `file`. */
static bool builds_on(struct builder *builder, const struct binary_file *file, const struct binary_file *core)
{
	const struct package *own = file->node->package, *framework = core->node->package;

	if (file == core || !is_python_library(file) || !framework)
		return false;
	if (own == framework)
		return !file_is_framework_core(file);
	vec_each(name, &file->binary->needed)
		vec_each(other, model_named(builder->model, *name))
			if (++builder->linker.steps > LIMIT_RESOLVE_STEPS || (*other)->node->package == framework)
				return true;
	builder->linker.steps += file->binary->needed.count + (own ? own->requires.count : 0);
	return own && strings_contain(&own->requires, framework->name);
}

/* A framework in the file's own environment comes first. One elsewhere serves an editable install, or a venv over the
 * system's. */
static const struct load_set *base_of(struct builder *builder, const struct binary_file *file)
{
	const struct load_set *elsewhere = NULL;

	if (!is_python_library(file))
		return NULL;
	builder->linker.steps += builder->frameworks.count;
	vec_each(framework, &builder->frameworks) {
		const struct binary_file *core = (*framework)->root;

		if (!builds_on(builder, file, core))
			continue;
		if (path_within(file->path, core->node->package->root))
			return *framework;
		if (!elsewhere && core->site_packages &&
		    !(file->node->package && string_equal(file->node->package->name, core->node->package->name)))
			elsewhere = *framework;
	}
	if (elsewhere || !file->site_packages)
		return elsewhere;
	return interpreter_load(builder, file->site_packages);
}

static void add_root(struct builder *builder, const struct binary_file *file, enum stake stake, bool entry)
{
	/* What loads a package's own kernels may be a mere feature, so those are judged for themselves too. */
	bool own_kernels = file->site_packages && file->role == ROLE_REQUIRED && file->has_kernels;
	bool covered =
		builder->linker.in_use[file->index] && !file_is_framework_core(file) && !file->variants && !own_kernels;

	if (builder->by_root[file->index] || file->foreign || (covered && !entry) ||
	    builder->linker.steps > LIMIT_RESOLVE_STEPS)
		return;
	const struct load_set *load = add_load(
		builder,
		(struct load_set){.root = file, .stake = stake, .entry = entry, .base = base_of(builder, file)});

	if (file_is_framework_core(file))
		vec_push(builder->linker.arena, &builder->frameworks, load);
}

static bool builds_on_a_framework(struct builder *builder, const struct binary_file *file,
				  const struct binary_files *cores)
{
	vec_each(core, cores)
		if (builder->linker.steps > LIMIT_RESOLVE_STEPS || builds_on(builder, file, *core))
			return true;
	return false;
}

static void add_frameworks(struct builder *builder)
{
	struct binary_files cores = {0};

	vec_each(file, &builder->model->cuda_files)
		if (file_is_framework_core(*file))
			vec_push(builder->linker.arena, &cores, *file);
	if (cores.count > LIMIT_FRAMEWORKS) {
		cores.count = LIMIT_FRAMEWORKS;
		builder->linker.past_limit = "frameworks";
	}
	for (int layered = 0; layered <= 1; layered++)
		vec_each(core, &cores)
			if (layered || !builds_on_a_framework(builder, *core, &cores))
				add_root(builder, *core, STAKE_FULL, *core == builder->graph->options.only);
}

/* Programs, then libraries that nothing links to, then the rest: a library is best judged as its user loads it. */
static unsigned load_order(const struct builder *builder, const struct binary_file *file)
{
	const char *name = file->binary->soname ? file->binary->soname : file->node->name;

	if (file->binary->format == BINARY_PROGRAM || (file->known && file->known->parts.count))
		return 0;
	return map_get(&builder->needed_names, name) ? 2 : 1;
}

/* Returns how many files have the role. */
static size_t add_role(struct builder *builder, enum role role, enum stake stake, bool kernels_only)
{
	size_t count = 0;

	for (unsigned order = 0; order <= 2; order++) {
		vec_each(item, &builder->model->cuda_files) {
			const struct binary_file *file = *item;

			if (file->role != role || file->foreign || load_order(builder, file) != order ||
			    (kernels_only && !(file->has_kernels && file_is_elf(file))))
				continue;
			add_root(builder, file, stake == STAKE_NOTE && file->warns ? STAKE_WARN : stake, false);
			count++;
		}
	}
	return count;
}

/* A program that only starts the runtime, such as deviceQuery, shows nothing about the libraries around it. */
static bool is_application(const struct image_model *model, const struct load_set *load)
{
	bool runtime = false, driver = false;

	vec_each(use, &load->uses) {
		const struct binary_file *file = use->object->file;

		if (!use->soft && !file_is_runtime(file) &&
		    (file->has_kernels || file->makes_ptx || file_is_framework_core(file) ||
		     file_needs_core_library(model, file)))
			return true;
		runtime |= file->uses_runtime;
		driver |= file->component != NULL;
	}
	return load->entry && driver && !runtime && !entry_is_interpreter(model, load->root->node->name);
}

static void add_deciding_libraries(struct builder *builder)
{
	vec_each(load, &builder->graph->loads)
		if (is_application(builder->model, *load))
			return;
	builder->graph->libraries_decide = true;
	if (!add_role(builder, ROLE_CORE, STAKE_FULL, false) && !add_role(builder, ROLE_SIDE, STAKE_FULL, false))
		add_role(builder, ROLE_OPTIONAL, STAKE_FULL, true);
}

static void add_roots(struct builder *builder)
{
	struct dep_graph *graph = builder->graph;

	vec_each(file, &graph->entry.files)
		if (*file != graph->options.only && (*file)->binary->cpu == builder->model->cpu)
			add_root(builder, *file, STAKE_FULL, true);
	add_frameworks(builder);
	if (graph->options.only)
		add_root(builder, graph->options.only, STAKE_FULL, true);
	add_role(builder, ROLE_REQUIRED, STAKE_FULL, false);
	add_role(builder, ROLE_ALTERNATIVE, STAKE_FULL, false);
	if (!graph->options.only)
		add_deciding_libraries(builder);
	add_role(builder, ROLE_OPTIONAL, STAKE_NOTE, false);
}

static bool run_path_has_driver(const struct builder *builder, const struct loaded_object *object)
{
	vec_each(folder, &object->requester.run_path)
		if (node_follow(node_child(inventory_find(builder->model->inventory, *folder), "libcuda.so.1")))
			return true;
	return false;
}

/* A framework's link_errors are met by each of its extensions. Those that only some feature reaches need telling once.
 */
static bool is_news(struct builder *builder, const struct load_set *load, const struct use *use,
		    const struct link_error *link_error)
{
	if ((!use->soft && !(link_error->edge && link_error->edge->kind == EDGE_MAY_DLOPEN)) || load->root->variants)
		return true;
	if (map_get_bytes(&builder->told, &link_error, sizeof(link_error)))
		return false;
	const struct link_error **key = arena_object(builder->linker.arena, const struct link_error *);

	*key = link_error;
	map_put_bytes(builder->linker.arena, &builder->told, key, sizeof(*key), link_error);
	return true;
}

static void collect(struct builder *builder, const struct load_set *load)
{
	struct dep_graph *graph = builder->graph;
	bool may_shadow = load->stake == STAKE_FULL && model_named(builder->model, "libcuda.so.1")->count;

	vec_each(use, &load->uses) {
		vec_each(link_error, &use->object->link_errors)
			if (++builder->linker.steps <= LIMIT_RESOLVE_STEPS && is_news(builder, load, use, link_error))
				vec_push(builder->linker.arena, &graph->link_errors,
					 (struct process_fault){load, link_error, use->soft});
		if (may_shadow && !use->soft && !graph->driver_requester && use->object->file->component &&
		    run_path_has_driver(builder, use->object))
			graph->driver_requester = &use->object->requester;
	}
}

static const char *first_limit_passed(const struct builder *builder)
{
	const char *const limits[] = {builder->model->past_limit, builder->graph->search.past_limit,
				      builder->graph->entry.past_limit, builder->linker.past_limit};

	array_each(limit, limits)
		if (*limit)
			return *limit;
	return builder->linker.steps > LIMIT_RESOLVE_STEPS ? "steps to resolve its libraries" : NULL;
}

const struct dep_graph *dep_graph_new(struct arena *arena, const struct image_model *model,
				      const struct graph_options *options)
{
	struct dep_graph *graph = arena_object(arena, struct dep_graph);
	struct builder builder = {
		.linker = {.arena = arena,
			   .search = &graph->search,
			   .in_use = arena_alloc(arena, model->files.count, sizeof(bool))},
		.model = model,
		.graph = graph,
		.by_root = arena_alloc(arena, model->files.count, sizeof(struct load_set *)),
	};

	graph->options = *options;
	graph->search = search_new(arena, model, &options->env, options->cache_rebuilt);
	if (model->is_root)
		graph->entry = entry_programs(arena, model, &options->env, options->entrypoint);
	vec_each(file, &model->cuda_files)
		vec_each(name, &(*file)->binary->needed)
			map_mark(arena, &builder.needed_names, *name);
	add_roots(&builder);
	vec_each(load, &graph->loads)
		collect(&builder, *load);
	graph->past_limit = first_limit_passed(&builder);
	return graph;
}

const struct load_set *dep_graph_load_of(const struct dep_graph *graph, const struct binary_file *file)
{
	vec_each(load, &graph->loads)
		if ((*load)->root == file)
			return *load;
	return NULL;
}
