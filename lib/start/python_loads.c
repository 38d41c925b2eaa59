/* The binaries that a package loads where no sure import shows it. */
#include <ctype.h>
#include <sys/param.h>

#include "start/importer.h"

void loads_add(struct importer *importer, const struct binary_file *file, struct reach reach)
{
	struct tracer *tracer = importer->tracer;

	if (file->binary->format == BINARY_LIBRARY)
		vec_push(tracer->arena, &tracer->found.imports,
			 (struct imported_file){file, importer->python->file, reach});
}

static bool builds_on_framework(struct importer *importer, const struct binary_file *file)
{
	vec_each(name, &file->binary->needed) {
		const struct binary_files *found = model_named(importer->tracer->model, *name);

		if (importer_probe(importer) && found->count && found->items[0]->known_package &&
		    found->items[0]->known_package->symbols.count &&
		    found->items[0]->node->package != file->node->package)
			return true;
	}
	return false;
}

static void add_guarded_extension(struct importer *importer, const struct pending *from, struct module *module)
{
	const struct binary_file *file = model_file(importer->tracer->model, module->node);

	if (!file || module->visit || module->tried || module_top(module) != module_top(from->module))
		return;
	module->tried = true;
	if (builds_on_framework(importer, file))
		loads_add(importer, file,
			  (struct reach){from->reach.kind, from->reach.step, from->reach.package,
					 .doubt = DOUBT_GUARDED});
}

/* Packages go on without their own extension, and so hide that it was built for another release of the framework. */
void loads_follow_guarded(struct importer *importer, const struct pending *from, const struct python_import *import)
{
	struct module *module = module_named_by(importer, from->module, import);

	if (!module || !assumes(importer->tracer->model->facts, ASSUME_GUARDED_EXTENSION))
		return;
	add_guarded_extension(importer, from, module);
	if (module->folders.count)
		vec_each(name, &import->names)
			add_guarded_extension(importer, from, module_find(importer, module, *name));
}

/* What the facts say that a package loads in a way that its source does not show, such as OpenCV's cv2. */
static void load_known_files(struct importer *importer, const struct pending *from)
{
	const struct image_model *model = importer->tracer->model;
	const char *folder = path_folder(importer->tracer->arena, from->module->path);

	vec_each(file, &model->implicit_imports)
		if (path_within((*file)->path, folder))
			loads_add(importer, *file, from->reach);
}

static size_t count_absent_libraries(struct importer *importer, const struct binary_file *file)
{
	size_t absent = 0;

	vec_each(name, &file->binary->needed)
		absent += importer_probe(importer) && !model_named(importer->tracer->model, *name)->count;
	return absent;
}

/* Of a package's numbered builds, the one that lacks the fewest libraries. torchcodec has one for each FFmpeg. */
static const struct binary_file *likeliest_build(struct importer *importer, const struct module *top)
{
	const struct image_model *model = importer->tracer->model;
	const struct node *folder = inventory_find(model->inventory, top->folders.items[0]);
	const char *prefix = arena_printf(importer->tracer->arena, "lib%s_", top->name);
	const struct binary_file *best = NULL;
	size_t least = SIZE_MAX;

	for (size_t i = folder ? first_child_from(folder, prefix) : 0;
	     folder && i < folder->children.count && string_starts(folder->children.items[i]->name, prefix); i++) {
		const struct node *child = folder->children.items[i];
		const struct binary_file *file = model_file(model, child);
		bool numbered = isdigit((unsigned char)child->name[strcspn(child->name, ".") - 1]);

		/* Among builds with kernels, the choice depends on the host and is made later. */
		if (file && file->variants)
			return NULL;
		size_t absent = file && numbered ? count_absent_libraries(importer, file) : SIZE_MAX;

		best = absent < least ? file : best;
		least = MIN(least, absent);
	}
	return best;
}

/* libNAME.so or lib_NAME.so, if the package has just one of them. */
static const struct binary_file *own_library(struct importer *importer, const struct module *top)
{
	static const char *const prefixes[] = {"lib", "lib_"};
	struct tracer *tracer = importer->tracer;
	struct binary_files found = {0};

	array_each(prefix, prefixes)
		vec_each(file, model_named(tracer->model, arena_printf(tracer->arena, "%s%s.so", *prefix, top->name)))
			if (path_within((*file)->path, top->folders.items[0]))
				vec_push(tracer->arena, &found, *file);
	if (!found.count)
		return likeliest_build(importer, top);
	return found.count == 1 ? found.items[0] : NULL;
}

static void load_own_library(struct importer *importer, const struct pending *from)
{
	const struct python_source *source = module_source(from->module);
	struct module *top = module_top(from->module);

	if (!source || !source->loads_libraries || top->library_sought || !top->folders.count ||
	    !assumes(importer->tracer->model->facts, ASSUME_OWN_LIBRARY))
		return;
	top->library_sought = true;
	const struct binary_file *file = own_library(importer, top);

	if (file)
		loads_add(importer, file,
			  (struct reach){from->reach.kind, from->reach.step, from->reach.package,
					 .doubt = DOUBT_BY_PATH});
}

void loads_add_implied(struct importer *importer, const struct pending *from)
{
	load_own_library(importer, from);
	if (!from->module->parent && from->module->folders.count)
		load_known_files(importer, from);
}
