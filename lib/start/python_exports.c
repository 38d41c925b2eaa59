/* The names that a module offers: its own, those of its star imports, and those that it imports when asked. */
#include "scan/python_names.h"
#include "start/importer.h"

struct exports {
	struct name_set own;
	VEC(struct python_import) stars;
	struct map declared;   /* name -> the import under TYPE_CHECKING that has it */
	struct map submodules; /* the names that it imports from itself, as in `from . import ops` */
	size_t last_search;    /* star imports may form a cycle */
	/* Of a top-level package, once a lazy module has needed them: the names in all its files. */
	bool gathered, has_unread_files;
	struct name_set anywhere;
};

static void index_import(struct importer *importer, struct module *module, const struct python_import *import)
{
	struct arena *arena = importer->tracer->scratch;
	struct exports *exports = module->exports;
	bool from_itself = import->level == 1 ? !*import->module : string_equal(import->module, module->name);

	vec_each(name, &import->names) {
		if (string_equal(*name, "*"))
			vec_push(arena, &exports->stars, *import);
		else if (from_itself)
			map_mark(arena, &exports->submodules, *name);
		if (import->weight != IMPORT_TYPING || map_get(&exports->declared, *name))
			continue;
		struct python_import *declaration = arena_object(arena, struct python_import);

		*declaration = *import;
		declaration->names = (struct strings){name, 1};
		map_put(arena, &exports->declared, *name, declaration);
	}
}

static struct exports *exports_of(struct importer *importer, struct module *module)
{
	const struct python_source *source = module_source(module);
	struct arena *arena = importer->tracer->scratch;
	struct python_import import;

	if (module->exports)
		return module->exports;
	module->exports = arena_object(arena, struct exports);
	module->exports->own = name_set_of(source ? source->names : NULL);
	for (const char *packed = source ? source->imports : "";
	     importer_probe(importer) && python_next_import(arena, &packed, &import);)
		if (import.action == ACTION_IMPORT)
			index_import(importer, module, &import);
	return module->exports;
}

/* False if the folder has a module whose names are not known. */
static bool gather_names(struct importer *importer, const struct node *folder, struct text *hashes)
{
	vec_each(item, &folder->children) {
		const struct node *child = *item;
		const struct python_source *source = child->type == ENTRY_FILE ? child->content->python : NULL;

		if (!importer_probe(importer) || string_ends(child->name, ".so") || string_ends(child->name, ".pyc") ||
		    (source && source->cut_short))
			return false;
		if (source && source->names) {
			text_add(hashes, source->names);
			importer->tracer->import_probes += name_set_of(source->names).count;
		}
		if (child->type == ENTRY_FOLDER && !string_equal(child->name, "__pycache__") &&
		    !gather_names(importer, child, hashes))
			return false;
	}
	return true;
}

/* pydantic hands out names that it does not declare, but some other file of it defines them. */
static bool package_may_have(struct importer *importer, struct module *top, const char *name)
{
	struct exports *exports = exports_of(importer, top);

	if (!exports->gathered) {
		const struct inventory *inventory = importer->tracer->model->inventory;
		const struct node *folder =
			top->folders.count ? inventory_find(inventory, top->folders.items[0]) : NULL;
		auto_text struct text hashes = {0};

		exports->gathered = true;
		exports->has_unread_files = !folder || !gather_names(importer, folder, &hashes);
		if (!exports->has_unread_files)
			exports->anywhere = name_set_of(name_hashes_finish(importer->tracer->scratch, &hashes));
	}
	return exports->has_unread_files || name_set_has(exports->anywhere, name);
}

static bool may_define(struct importer *importer, struct module *module, const char *name, unsigned depth)
{
	const struct python_source *source = module_source(module);

	if (!source || !source->names || module->open || depth > LIMIT_PYTHON_DEPTH || !importer_probe(importer))
		return true;
	struct exports *exports = exports_of(importer, module);

	if (exports->last_search == importer->tracer->name_searches)
		return false;
	exports->last_search = importer->tracer->name_searches;
	if (name_set_has(exports->own, name))
		return true;
	if (source->lazy ? package_may_have(importer, module_top(module), name) : source->makes_names)
		return true;
	vec_each(star, &exports->stars) {
		struct module *from = module_named_by(importer, module, star);
		bool searched = from && source->lazy && module_top(from) == module_top(module);

		if (!from || (from->folders.count && module_find(importer, from, name)->found) ||
		    (!searched && may_define(importer, from, name, depth + 1)))
			return true;
	}
	return false;
}

/* The wheel of this name in the site-packages folder that holds the module, or NULL. */
static const struct package *wheel_beside(const struct importer *importer, struct module *module, const char *name)
{
	const struct module *top = module_top(module);

	return top->folders.count
		       ? model_wheel(importer->tracer->model,
				     path_folder(importer->tracer->scratch, top->folders.items[0]), name ?: top->name)
		       : NULL;
}

const struct absent_names *exports_absence(struct importer *importer, struct module *module, const char *name,
					   const struct module *user)
{
	const struct tracer *tracer = importer->tracer;

	vec_each(row, &tracer->names->absent_names) {
		if (!string_equal(row->module, module->name) || !strings_contain(&row->names, name) ||
		    (row->used_in && !path_matches(row->used_in, path_name(user->path))) ||
		    (row->unless_set && shell_get(tracer->environment, row->unless_set).value))
			continue;
		const struct package *wheel = wheel_beside(importer, module, row->package);

		if (wheel && version_within(version_prefix(wheel->version), row->from, row->until))
			return row;
	}
	return NULL;
}

bool exports_may_have(struct importer *importer, struct module *module, const char *name)
{
	/* Python itself supplies the likes of __file__. */
	if (string_starts(name, "__") || module->open)
		return true;
	importer->tracer->name_searches++;
	return module->node && may_define(importer, module, name, 0);
}

const struct python_import *exports_declaration(struct importer *importer, struct module *module, const char *name)
{
	const struct python_source *source = module_source(module);

	return source && source->lazy ? map_get(&exports_of(importer, module)->declared, name) : NULL;
}

struct module *exports_submodule(struct importer *importer, struct module *package, const char *name)
{
	struct module *module = package->folders.count ? module_find(importer, package, name) : NULL;

	if (!module || !module->found || module->assigned)
		return NULL;
	const struct exports *exports = exports_of(importer, package);

	return map_get(&exports->submodules, name) || (!exports->stars.count && !name_set_has(exports->own, name))
		       ? module
		       : NULL;
}
