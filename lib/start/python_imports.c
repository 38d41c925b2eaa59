/* Follows imports from module to module, as importlib finds them, down to the extensions that they load. */
#include "scan/python_imports.h"

#include "scan/python_names.h"
#include "start/tracer.h"

/* A longer chain is cut in its middle. */
enum { STEPS_SHOWN = 3 };

struct module {
	const char *name;
	const char *path;         /* of its source or extension; NULL for a namespace package, and if absent */
	const struct node *node;  /* likewise */
	struct strings folders;   /* __path__ of a package */
	const char *other_python; /* an extension of its name that is for another Python */
	struct module *parent;
	bool found, visited, reported;
	bool edits_path;     /* of a top-level module: it, or one of its own that was imported, changes how modules are
				found */
	bool library_sought; /* of a top-level module: the library that is named after it has been looked for */
	bool has_extension;  /* of a top-level module: one of its own that was imported is compiled */
};

/* A module whose imports are yet to be followed. */
struct pending {
	struct module *module;
	struct reach reach;
	bool main;
};

/* A submodule or name that a package lacks. Whether it may yet appear is known only once the package is imported. */
struct gap {
	enum start_error_kind kind;
	struct module *module, *user;
	struct reach reach;
};

struct importer {
	struct tracer *tracer;
	struct python *python;
	VEC(struct pending) queue;
	VEC(struct gap) gaps;
};

const char *import_chain(struct arena *arena, const struct import_step *step)
{
	struct strings names = {0}, shown = {0};

	for (; step; step = step->importer)
		vec_push(arena, &names, step->name);
	for (size_t i = names.count; i--;) {
		const char *name = names.items[i];

		if (names.count - i < STEPS_SHOWN || !i)
			vec_push(arena, &shown, strchr(name, '/') ? name : arena_printf(arena, "import %s", name));
		else if (i == 1)
			vec_push(arena, &shown, "...");
	}
	return strings_join(arena, &shown, " > ");
}

size_t first_child_from(const struct node *folder, const char *prefix)
{
	size_t low = 0, high = folder->children.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (strcmp(folder->children.items[middle]->name, prefix) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* How readily a Python takes a file of this suffix, with 0 for never. */
static unsigned suffix_rank(const struct importer *importer, const char *suffix)
{
	const char *tag = string_after(suffix, "cpython-"), *version = importer->python->version;
	const char *cpu = cpu_triplet(importer->tracer->model->cpu);

	if (tag && string_ends(tag, ".so")) {
		const char *rest = *tag == *version ? string_after(tag + 1, version + strlen("3.")) : NULL;

		rest = rest ? rest + (*rest == 'm') : "";
		return *rest == '.' || (*rest == '-' && (!cpu || strncmp(rest + 1, cpu, strcspn(cpu, "-")) == 0)) ? 3
														  : 0;
	}
	if (string_equal(suffix, "abi3.so") || string_equal(suffix, "so"))
		return 2;
	return string_equal(suffix, "py") || string_equal(suffix, "pyc");
}

static bool find_file(struct importer *importer, const char *path, const struct node *folder, const char *name,
		      struct module *module)
{
	struct arena *arena = importer->tracer->arena;
	const char *prefix = arena_printf(arena, "%s.", name), *suffix;
	unsigned best = 0;

	for (size_t i = first_child_from(folder, prefix);
	     i < folder->children.count && (suffix = string_after(folder->children.items[i]->name, prefix)); i++) {
		const struct node *child = folder->children.items[i], *file = node_follow(child);
		unsigned rank = file && file->type == ENTRY_FILE ? suffix_rank(importer, suffix) : 0;

		importer->tracer->import_probes++;
		if (rank > best) {
			best = rank;
			module->node = file;
			module->path = path_join(arena, path, child->name);
		} else if (!rank && string_starts(suffix, "cpython-") && string_ends(suffix, ".so")) {
			module->other_python = path_join(arena, path, child->name);
		}
	}
	return best;
}

/* True for a package or a file. A folder with no __init__ is only noted, as a part of a namespace package. */
static bool find_in(struct importer *importer, const char *path, const char *name, struct module *module)
{
	struct tracer *tracer = importer->tracer;
	const struct node *folder = path ? inventory_find(tracer->model->inventory, path) : NULL;
	const struct node *package = node_follow(node_child(folder, name));

	if (++tracer->import_probes > LIMIT_IMPORT_PROBES)
		tracer->found.past_limit = "Python imports";
	if (!folder || tracer->found.past_limit)
		return false;
	if (package && package->type == ENTRY_FOLDER) {
		const char *inside = path_join(tracer->arena, path, name);
		bool regular = find_file(importer, inside, package, "__init__", module);

		module->folders.count *= !regular;
		vec_push(tracer->arena, &module->folders, inside);
		if (regular)
			return true;
	}
	if (!find_file(importer, path, folder, name, module))
		return false;
	module->folders.count = 0;
	return true;
}

static struct module *find_module(struct importer *importer, struct module *parent, const char *name)
{
	struct arena *arena = importer->tracer->arena;
	struct python *python = importer->python;
	const char *full = parent ? arena_printf(arena, "%s.%s", parent->name, name) : name;
	struct module *module = map_get(&python->modules, full);

	if (module)
		return module;
	module = arena_object(arena, struct module);
	*module = (struct module){full, .parent = parent};
	map_put(arena, &python->modules, full, module);
	const struct strings *folders = parent ? &parent->folders : &python->path;
	const char *editable = map_get(&python->editable, full);

	for (size_t i = 0; i < folders->count && !module->found; i++)
		module->found = find_in(importer, folders->items[i], name, module);
	if (editable && !module->found)
		module->found = find_in(importer, path_folder(arena, editable), path_name(editable), module);
	module->found |= module->folders.count > 0;
	return module;
}

static struct module *top_of(struct module *module)
{
	while (module->parent)
		module = module->parent;
	return module;
}

/* Its file, or the first folder of a namespace package. */
static const char *place_of(const struct module *module)
{
	return module->path ?: module->folders.count ? module->folders.items[0] : NULL;
}

static bool is_installed(const struct module *module)
{
	const char *place = place_of(module);

	return place && (strstr(place, "/site-packages/") || strstr(place, "/dist-packages/"));
}

static bool is_standard(const struct importer *importer, const struct module *top)
{
	return *top->name == '_' || strings_contain(&importer->tracer->names->standard_modules, top->name);
}

/* The file that a package lists for this module, and that the image lacks; or NULL. */
static const char *removed_file(const struct importer *importer, const struct module *module)
{
	struct tracer *tracer = importer->tracer;
	const char *name = strrchr(module->name, '.') ? strrchr(module->name, '.') + 1 : module->name;

	if (tracer->removed.count)
		vec_each(folder, module->parent ? &module->parent->folders : &importer->python->path) {
			const char *path =
				*folder ? map_get(&tracer->removed, path_join(tracer->arena, *folder, name)) : NULL;

			if (path)
				return path;
		}
	return NULL;
}

/* A site-packages folder that has the module, and that this Python does not search; or NULL. */
static const char *installed_elsewhere(struct importer *importer, const char *name)
{
	const struct inventory *inventory = importer->tracer->model->inventory;
	const char *tried = NULL;

	vec_each(package, &inventory->packages) {
		const char *root = (*package)->root;
		struct module probe = {0};

		if ((*package)->manager != PACKAGE_WHEEL || string_equal(root, tried) ||
		    !string_ends(root, "-packages"))
			continue;
		tried = root;
		if (!model_is_tooling_place(importer->tracer->model, path_join(importer->tracer->arena, root, "")) &&
		    find_in(importer, root, name, &probe))
			return root;
	}
	return NULL;
}

static const struct python_source *source_of(const struct module *module)
{
	return module->node ? module->node->content->python : NULL;
}

static void add_gap(struct importer *importer, struct gap gap)
{
	if (gap.reach.kind == REACH_SOMETIMES || gap.module->reported)
		return;
	gap.module->reported = true;
	vec_push(importer->tracer->arena, &importer->gaps, gap);
}

/* A type stub describes what an extension makes: the submodule, or the contents of the package around it. */
static bool has_type_stub(const struct importer *importer, const struct module *module)
{
	const struct module *parent = module->parent;
	const struct node *folder =
		parent->folders.count ? inventory_find(importer->tracer->model->inventory, parent->folders.items[0])
				      : NULL;

	return node_child(folder, arena_printf(importer->tracer->arena, "%s.pyi", strrchr(module->name, '.') + 1)) ||
	       node_child(folder, "__init__.pyi");
}

/* setuptools puts its own copy in the place of distutils. */
static bool is_replaced(struct importer *importer, const struct module *top)
{
	return string_equal(top->name, "distutils") && find_module(importer, NULL, "_distutils_hack")->found;
}

/* An extension makes submodules of its own, and Python code can put any into sys.modules. */
static bool may_appear(struct importer *importer, const struct gap *gap)
{
	const struct python *python = importer->python;
	struct module *parent = gap->module->parent;

	if (python->has_hooks || python->path_edited || python->doubtful || importer->tracer->found.installs ||
	    importer->tracer->found.past_limit || start_is_mounted(&importer->tracer->options->run, place_of(parent)))
		return true;
	if (!is_installed(parent) && (gap->kind == START_NO_SUBMODULE || !is_standard(importer, top_of(parent))))
		return true;
	if (has_type_stub(importer, gap->module) || is_replaced(importer, top_of(parent)))
		return true;
	if (gap->kind == START_NO_NAME && parent->node)
		return false;
	return (parent->node && !source_of(parent)) || top_of(parent)->has_extension || top_of(parent)->edits_path ||
	       top_of(gap->user)->edits_path;
}

static void report_gaps(struct importer *importer)
{
	vec_each(gap, &importer->gaps)
		if (!may_appear(importer, gap))
			add_start_error(importer->tracer,
					(struct start_error){gap->kind, gap->module->name, gap->user->path,
							     place_of(gap->module->parent), false, gap->reach});
	importer->gaps.count = 0;
}

/* Only a top-level name, a removed file or an extension for another Python is known to be missing. */
static void report_missing(struct importer *importer, struct module *module, const struct pending *from,
			   struct reach reach)
{
	const struct python *python = importer->python;
	struct module *user = from->module ? top_of(from->module) : NULL;
	bool steered = python->has_hooks || python->path_edited ||
		       (user && user->edits_path && !map_get(&importer->tracer->required, module->name));
	struct start_error error = {START_NO_MODULE, module->name, from->module ? from->module->path : NULL,
				    removed_file(importer, module), .reach = reach};

	if (module->reported || reach.kind == REACH_SOMETIMES || importer->tracer->found.installs)
		return;
	if (error.other) {
		error.kind = START_REMOVED_MODULE;
	} else if (module->other_python) {
		error = (struct start_error){START_ABI_TAG, module->name, module->other_python, python->file->path,
					     .reach = reach};
	} else if (module->parent && from->module) {
		add_gap(importer, (struct gap){START_NO_SUBMODULE, module, from->module, reach});
		return;
	} else if (steered || is_standard(importer, top_of(module)) ||
		   (user && user->path && is_standard(importer, user))) {
		return;
	} else if (!module->parent && (error.other = installed_elsewhere(importer, module->name))) {
		error.kind = START_OTHER_PYTHON;
		error.path = python->command;
	}
	error.certain = error.kind != START_NO_MODULE && !python->doubtful;
	module->reported = true;
	if (error.certain || !python->doubtful || error.kind != START_OTHER_PYTHON)
		add_start_error(importer->tracer, error);
}

static void add_import(struct importer *importer, const struct binary_file *file, struct reach reach)
{
	struct tracer *tracer = importer->tracer;

	if (file->binary->format == BINARY_LIBRARY)
		vec_push(tracer->arena, &tracer->found.imports,
			 (struct imported_file){file, importer->python->file, reach});
}

static void visit(struct importer *importer, struct module *module, struct reach reach, bool main)
{
	struct tracer *tracer = importer->tracer;
	const struct node *barrier =
		module->node && tracer->found.user.name ? user_path_barrier(tracer, module->path) : NULL;

	module->visited = true;
	tracer->found.modules++;
	if (barrier && reach.kind != REACH_SOMETIMES)
		add_start_error(tracer,
				(struct start_error){
					START_CLOSED, module->name, module->path, node_path(tracer->arena, barrier),
					!importer->python->doubtful && !tracer->found.files_may_change, reach});
	else if (module->node && !start_is_mounted(&tracer->options->run, module->path))
		vec_push(tracer->arena, &importer->queue, (struct pending){module, reach, main});
}

/* Imports one name, below `parent` if that is not NULL. `optional` is for a name that may be an attribute. */
static struct module *import_part(struct importer *importer, const struct pending *from, struct module *parent,
				  const char *name, bool optional)
{
	struct tracer *tracer = importer->tracer;
	struct module *module = find_module(importer, parent, name);
	struct reach reach = from->reach;

	if (module->found && from->module && !is_installed(from->module))
		map_mark(tracer->arena, &tracer->found.imported, module->name);
	if (module->visited || (!module->found && optional && !module->other_python && !removed_file(importer, module)))
		return module;
	struct import_step *step = arena_object(tracer->arena, struct import_step);

	*step = (struct import_step){module->name, reach.step};
	reach.step = step;
	if (!module->found) {
		report_missing(importer, module, from, reach);
		return module;
	}
	if (!from->module || top_of(from->module) != top_of(module)) {
		reach.by_application = reach.kind == REACH_ALWAYS && (!from->module || !is_installed(from->module));
		reach.package = map_get(&tracer->gpu_packages, top_of(module)->name);
	}
	visit(importer, module, reach, false);
	return module;
}

/* NULL if some part of the name is not found. */
static struct module *import_dotted(struct importer *importer, const struct pending *from, struct module *base,
				    const char *name)
{
	struct strings parts = strings_split(importer->tracer->arena, name, ".");

	vec_each(part, &parts) {
		base = **part ? import_part(importer, from, base, *part, false) : base;
		if (base && !base->found)
			return NULL;
	}
	return base;
}

static void follow_import(struct importer *importer, const struct pending *from, const struct python_import *import)
{
	struct module *base = NULL;

	if (import->level)
		base = from->module->folders.count ? from->module : from->module->parent;
	for (unsigned level = 1; base && level < import->level; level++)
		base = base->parent;
	if (import->level && !base)
		return;
	struct module *module = import_dotted(importer, from, base, import->module);

	if (!module)
		return;
	vec_each(name, &import->names) {
		bool is_submodule = module->folders.count && import_part(importer, from, module, *name, true)->found;

		if (!is_submodule && (!module->node || !python_may_define(source_of(module), *name)))
			add_gap(importer, (struct gap){START_NO_NAME, find_module(importer, module, *name),
						       from->module, from->reach});
	}
}

/* Follows the imports that always run, or with `sometimes` those in a function or under an `if`. */
static void follow_source(struct importer *importer, const struct pending *from, bool sometimes)
{
	const struct python_source *source = source_of(from->module);
	struct python_import import;

	if (!sometimes)
		importer->tracer->found.unread_modules +=
			source ? source->cut_short : string_ends(from->module->path, ".pyc");
	if (!source)
		return;
	if (source->compiles && !is_installed(from->module))
		importer->tracer->found.compiling = from->module->path;
	top_of(from->module)->edits_path |= source->edits_path;
	importer->python->path_edited |=
		source->edits_path && !is_installed(from->module) && !is_standard(importer, top_of(from->module));
	for (const char *packed = source->imports; python_next_import(importer->tracer->arena, &packed, &import);) {
		bool always = import.weight == IMPORT_ALWAYS || (import.weight == IMPORT_IF_MAIN && from->main);

		if (sometimes ? import.weight == IMPORT_CONDITIONAL || import.weight == IMPORT_LAZY : always)
			follow_import(importer, from, &import);
	}
}

/* What the facts say that a package loads in a way that its source does not show, such as OpenCV's cv2. */
static void load_known_files(struct importer *importer, const struct pending *from)
{
	const struct image_model *model = importer->tracer->model;
	const char *folder = path_folder(importer->tracer->arena, from->module->path);

	vec_each(file, &model->implicit_imports)
		if (path_within((*file)->path, folder))
			add_import(importer, *file, from->reach);
}

/* A package that loads libraries by path is taken to load libNAME.so or lib_NAME.so, if it has just one of them. */
static void load_own_library(struct importer *importer, const struct pending *from)
{
	const struct image_model *model = importer->tracer->model;
	const struct python_source *source = source_of(from->module);
	static const char *const prefixes[] = {"lib", "lib_"};
	struct module *top = top_of(from->module);
	struct binary_files found = {0};

	if (!source || !source->loads_libraries || top->library_sought || !top->folders.count ||
	    !assumes(model->facts, ASSUME_OWN_LIBRARY))
		return;
	top->library_sought = true;
	array_each(prefix, prefixes)
		vec_each(file, model_named(model, arena_printf(importer->tracer->arena, "%s%s.so", *prefix, top->name)))
			if (path_within((*file)->path, top->folders.items[0]))
				vec_push(importer->tracer->arena, &found, *file);
	if (found.count == 1)
		add_import(importer, found.items[0],
			   (struct reach){from->reach.kind, from->reach.step, from->reach.package, .by_path = true});
}

static void drain(struct importer *importer)
{
	for (size_t i = 0; i < importer->queue.count; i++) {
		struct pending from = importer->queue.items[i];
		const struct binary_file *file = model_file(importer->tracer->model, from.module->node);

		top_of(from.module)->has_extension |= file != NULL;
		if (file)
			add_import(importer, file, from.reach);
		else
			follow_source(importer, &from, false);
		load_own_library(importer, &from);
		if (!from.module->parent && from.module->folders.count)
			load_known_files(importer, &from);
	}
	importer->queue.count = 0;
	report_gaps(importer);
}

/* A script's functions and branches are the application too, and commonly import what it needs late. */
static void run_main(struct importer *importer, struct module *module, struct reach reach)
{
	visit(importer, module, reach, true);
	drain(importer);
	reach.kind = REACH_SOMETIMES;
	if (module->node && !is_installed(module))
		follow_source(importer, &(struct pending){module, reach}, true);
	drain(importer);
}

static struct reach reach_of_script(struct arena *arena, const char *path)
{
	struct import_step *step = arena_object(arena, struct import_step);

	step->name = path;
	return (struct reach){REACH_ALWAYS, step};
}

void import_script(struct tracer *tracer, struct python *python, const char *path, const struct node *node)
{
	struct module *script = arena_object(tracer->arena, struct module);

	*script = (struct module){"main", path, node, .found = true};
	run_main(&(struct importer){tracer, python}, script, reach_of_script(tracer->arena, path));
}

void import_module(struct tracer *tracer, struct python *python, const char *name, struct reach reach, bool main)
{
	struct importer importer = {tracer, python};
	struct pending from = {.reach = reach};
	struct module *module = import_dotted(&importer, &from, NULL, name);

	if (main && module && module->folders.count)
		module = import_part(&importer, &from, module, "__main__", true);
	if (main && module && module->found && importer.queue.count &&
	    importer.queue.items[importer.queue.count - 1].module == module)
		run_main(&importer, module, importer.queue.items[--importer.queue.count].reach);
	drain(&importer);
}
