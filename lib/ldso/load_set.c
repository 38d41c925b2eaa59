#include "ldso/load_set.h"

#include "base/limits.h"
#include "base/path.h"

NAMED_VEC(loaded_objects, struct loaded_object *);

struct loading {
	struct linker *linker;
	const struct image_model *model;
	struct load_set *load;
	struct loaded_objects objects; /* those that this load set adds to its base, breadth first */
};

struct loaded_object *load_set_find(const struct load_set *load, const char *name)
{
	for (; load; load = load->base) {
		struct loaded_object *object = map_get(&load->loaded, name);

		if (object)
			return object;
	}
	return NULL;
}

static struct loaded_object *add_object(struct loading *loading, const struct binary_file *file, const char *path,
					const struct requester *loader)
{
	struct arena *arena = loading->linker->arena;
	struct loaded_object *object = arena_object(arena, struct loaded_object);

	object->file = file;
	object->requester = search_requester(arena, loading->model, file, path, loader);
	vec_each(name, &file->binary->needed)
		vec_push(arena, &object->edges, (struct edge){.name = *name, .kind = EDGE_NEEDED});
	dlopen_add_edges(loading->linker, object);
	if (object->requester.cut_short)
		loading->linker->past_limit = "folders in a run path";
	/* Memory counts as work too. */
	loading->linker->steps += object->edges.count * 16;
	vec_each(folder, &object->requester.run_path)
		loading->linker->steps += strlen(*folder) / 4;
	map_put(arena, &loading->load->loaded, file->path, object);
	if (file->binary->soname && !load_set_find(loading->load, file->binary->soname))
		map_put(arena, &loading->load->loaded, file->binary->soname, object);
	vec_push(arena, &loading->objects, object);
	return object;
}

static bool could_serve(struct loading *loading, const struct binary_file *file)
{
	/* Each place in the facts is a few globs to try. */
	loading->linker->steps += loading->model->facts->libraries.places.count * 16;
	return file->binary->format == BINARY_LIBRARY && file->binary->cpu == loading->model->cpu &&
	       !model_is_tooling_place(loading->model, file->path);
}

static struct resolution choose(const struct binary_file *file, enum found_via reason)
{
	return (struct resolution){RESOLVED_IMAGE, reason, file->path, file->node};
}

static bool same_environment(const struct binary_file *root, const struct binary_file *file)
{
	const struct package *package = file->node->package;

	if (file->site_packages)
		return string_equal(root->site_packages, file->site_packages);
	return package && package->manager == PACKAGE_CONDA && path_within(root->path, package->root);
}

static enum wheel_lookup wheel_lookup(const struct load_set *load)
{
	return load->root->known_package ? load->root->known_package->wheels : WHEELS_LAST;
}

static bool is_preloaded(const struct load_set *load, const struct binary_file *copy)
{
	const struct known_package *known = load->root->known_package;
	const struct dated_name *preload =
		known ? dated_names_find(&known->preloads, version_prefix(load->root->node->package->version)) : NULL;

	return preload && string_equal(preload->name, copy->stem);
}

/* A copy that Python code can load by path. The package's own comes first, then the one that NVIDIA ships. */
static const struct binary_file *environment_copy(struct loading *loading, const char *name)
{
	const struct load_set *base = loading->load->base;
	const struct binary_file *root = loading->load->root, *best = NULL;
	const struct binary_file *importer = base && file_is_framework_core(base->root) ? base->root : root;
	bool finds_wheels = importer != root || !root->component || root->finds_wheels;

	vec_each(item, model_named(loading->model, name)) {
		const struct binary_file *file = *item;

		loading->linker->steps++;
		if ((!same_environment(root, file) && !same_environment(importer, file)) || !could_serve(loading, file))
			continue;
		if (file->node->package == root->node->package)
			return file;
		/* A framework is imported before any package that builds on it, and so before that package's own
		 * copies. */
		if (importer == root && file_is_framework_core(root) && strstr(file->path, ".libs/"))
			continue;
		if ((finds_wheels || !file->nvidia) && (!best || strstr(file->path, "/nvidia/")))
			best = file;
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
static const struct binary_file *off_path_copy(struct loading *loading, const char *name)
{
	const char *from = loading->load->root->path;
	const struct binary_file *best = NULL;

	vec_each(item, model_named(loading->model, name)) {
		const struct binary_file *file = *item;

		loading->linker->steps++;
		if ((!best || shared_prefix(from, file->path) > shared_prefix(from, best->path)) &&
		    node_follow(node_child(file->node->parent, name)) == file->node && could_serve(loading, file))
			best = file;
	}
	return best;
}

/* True if whatever loads the root may search more folders than ld.so would by itself. */
static bool search_may_differ(const struct loading *loading, const struct edge *edge, const struct binary_file *copy)
{
	const struct load_set *load = loading->load;

	if (load->path_may_change || !assumes(loading->model->facts, ASSUME_CALLER_PATH))
		return load->path_may_change;
	if (edge->kind == EDGE_DLOPEN)
		return true;
	if (load->python)
		return (copy->site_packages && !load->root->loads_nothing_first) || wheel_lookup(load) == WHEELS_FIRST;
	return load->root->binary->format == BINARY_LIBRARY;
}

/* The program's ELF interpreter, if it has this soname. It is loaded before anything is searched for. */
static const struct binary_file *interpreter_named(const struct loading *loading, const struct loaded_object *object,
						   const char *name)
{
	const struct requester *program = string_starts(name, "ld") ? requester_program(&object->requester) : NULL;
	const char *path = program ? program->binary->interpreter : NULL;
	const struct binary_file *file =
		path ? model_file(loading->model, inventory_find(loading->model->inventory, path)) : NULL;

	return file && string_equal(file->binary->soname, name) ? file : NULL;
}

/* The root's package loads nothing by path, and none of its top modules imports the package that has the copy. */
static bool is_left_unloaded(struct loading *loading, const struct binary_file *copy)
{
	struct arena *arena = loading->linker->arena;
	const struct binary_file *root = loading->load->root;

	if (!root->loads_nothing_first || !copy->site_packages)
		return false;
	const char *own = file_top_folder(arena, root),
		   *import = arena_printf(arena, ":%s", file_top_folder(arena, copy));
	const struct node *folder =
		inventory_find(loading->model->inventory, arena_printf(arena, "%s/%s", root->site_packages, own));

	if (!folder || string_equal(own, import + 1) || root->node->package == copy->node->package)
		return false;
	loading->linker->steps += folder->children.count;
	vec_each(child, &folder->children)
		if ((*child)->type == ENTRY_FILE && (*child)->content->python &&
		    strstr((*child)->content->python->imports, import))
			return false;
	return true;
}

static struct resolution find_library(struct loading *loading, const struct loaded_object *object,
				      const struct edge *edge)
{
	const struct load_set *load = loading->load;
	const struct search *search = loading->linker->search;
	bool preloads = load->python && assumes(loading->model->facts, ASSUME_PYTHON_PRELOADS);
	const struct binary_file *copy = preloads ? environment_copy(loading, edge->name) : NULL;
	const struct binary_file *interpreter = interpreter_named(loading, object, edge->name);
	const struct packed_program *archive = load->root->archive;

	if (interpreter)
		return choose(interpreter, VIA_LOADED);
	if (archive && map_get(&archive->libraries, edge->name))
		return choose(map_get(&archive->libraries, edge->name), VIA_ARCHIVE);
	if (copy && copy->nvidia && (wheel_lookup(load) == WHEELS_FIRST || is_preloaded(load, copy)))
		return choose(copy, VIA_PYTHON);
	struct resolution resolution = search_library(loading->linker->arena, search, &object->requester, edge->name);

	loading->linker->steps += search->library_path.count + search->cache.count;
	for (const struct requester *loader = &object->requester; loader; loader = loader->loader)
		loading->linker->steps += loader->run_path.count + 1;
	if (resolution.kind != RESOLVED_MISSING)
		return resolution;
	if (copy && !is_left_unloaded(loading, copy))
		return choose(copy, VIA_PYTHON);
	if (copy)
		return edge->kind == EDGE_MAY_DLOPEN ? resolution : choose(copy, VIA_OFF_PATH);
	if (archive && map_get(&loading->model->packed_libraries, edge->name))
		return choose(map_get(&loading->model->packed_libraries, edge->name), VIA_ARCHIVE);
	copy = edge->kind == EDGE_MAY_DLOPEN ? NULL : off_path_copy(loading, edge->name);
	if (copy && archive && strings_contain(&loading->model->facts->libraries.loaded_before_jars, edge->name))
		return choose(copy, VIA_LOADED);
	return copy && search_may_differ(loading, edge, copy) ? choose(copy, VIA_OFF_PATH) : resolution;
}

/* A name among a file's strings can be a fallback for another CUDA major, which is never reached. */
static bool is_plausible(const struct loaded_object *object, const struct edge *edge, const struct binary_file *found)
{
	struct version own = object->file->cuda;

	return edge->kind != EDGE_MAY_DLOPEN || !version_known(own) || !version_known(found->cuda) ||
	       own.field[0] == found->cuda.field[0];
}

static void resolve(struct loading *loading, struct loaded_object *object, struct edge *edge)
{
	if (model_driver_library(loading->model, edge->name)) {
		edge->resolution.kind = RESOLVED_HOST;
		return;
	}
	edge->target = load_set_find(loading->load, edge->name);
	if (edge->target) {
		edge->resolution = choose(edge->target->file, VIA_LOADED);
		return;
	}
	if (loading->linker->steps > LIMIT_RESOLVE_STEPS) {
		edge->kind = EDGE_MAY_DLOPEN;
		return;
	}
	edge->resolution = find_library(loading, object, edge);
	const struct binary_file *file =
		edge->resolution.kind == RESOLVED_IMAGE ? model_file(loading->model, edge->resolution.node) : NULL;

	if (!file)
		return;
	if (!is_plausible(object, edge, file) && assumes(loading->model->facts, ASSUME_OTHER_MAJOR)) {
		edge->resolution = (struct resolution){0};
		return;
	}
	edge->target = load_set_find(loading->load, file->path);
	if (!edge->target) {
		edge->target = add_object(loading, file, edge->resolution.path, &object->requester);
		edge->target->via = edge;
	}
	map_put(loading->linker->arena, &loading->load->loaded, edge->name, edge->target);
}

/* Whatever is needed loads, breadth first, before anything is opened by name. */
static void load_all(struct loading *loading)
{
	for (size_t needed = 0, opened = 0; opened < loading->objects.count;) {
		bool needs = needed < loading->objects.count;
		struct loaded_object *object = loading->objects.items[needs ? needed++ : opened++];

		vec_each(edge, &object->edges)
			if ((edge->kind == EDGE_NEEDED) == needs)
				resolve(loading, object, edge);
	}
}

static void use(struct linker *linker, struct load_set *load, struct loaded_object *object, size_t user, bool soft)
{
	linker->steps++;
	if (!object || object->last_visitor == linker->visits || linker->steps > LIMIT_RESOLVE_STEPS)
		return;
	object->last_visitor = linker->visits;
	vec_push(linker->arena, &load->uses, (struct use){load, object, user, soft});
}

static void collect_uses(struct linker *linker, struct load_set *load)
{
	linker->visits++;
	use(linker, load, load->first, 0, false);
	for (int soft = 0; soft <= 1; soft++)
		for (size_t i = 0; i < load->uses.count; i++)
			vec_each(edge, &load->uses.items[i].object->edges)
				if (soft || edge->kind != EDGE_MAY_DLOPEN)
					use(linker, load, edge->target, i, soft);
}

void load_set_fill(struct linker *linker, struct load_set *load)
{
	struct loading loading = {linker, linker->search->model, load};
	const struct load_set *program = load->base;

	while (program && program->base)
		program = program->base;
	bool hosted = program && program->root->binary->format == BINARY_PROGRAM;

	load->first = load_set_find(load->base, load->root->path);
	if (!load->first)
		load->first =
			add_object(&loading, load->root, load->root->path, hosted ? &program->first->requester : NULL);
	load_all(&loading);
	collect_uses(linker, load);
	vec_each(object, &loading.objects)
		link_errors_find(linker, load, *object);
}
