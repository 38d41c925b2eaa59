/* Decides whether a module or name that was not found is truly missing. */
#include "start/importer.h"

void gaps_add(struct importer *importer, struct gap gap)
{
	if (gap.reach.kind == REACH_SOMETIMES || gap.module->reported)
		return;
	gap.module->reported = true;
	vec_push(importer->tracer->scratch, &importer->gaps, gap);
}

/* A type stub describes what an extension makes: the submodule, or the contents of the package around it. */
static bool has_type_stub(const struct importer *importer, const struct module *module)
{
	const struct module *parent = module->parent;
	const struct node *folder =
		parent->folders.count ? inventory_find(importer->tracer->model->inventory, parent->folders.items[0])
				      : NULL;

	return node_child(folder, arena_printf(importer->tracer->scratch, "%s.pyi", strrchr(module->name, '.') + 1)) ||
	       node_child(folder, "__init__.pyi");
}

static bool is_replaced(struct importer *importer, const struct module *top)
{
	const struct known_module *known = map_get(&importer->tracer->names->modules, top->name);

	return known && known->replaced_by && module_find(importer, NULL, known->replaced_by)->found;
}

static bool is_filled(const struct importer *importer, const struct module *module)
{
	for (; module; module = module->parent) {
		const struct known_module *known = map_get(&importer->tracer->names->modules, module->name);

		if (known && known->filled)
			return true;
	}
	return false;
}

/* An extension makes submodules of its own, and Python code can put any into sys.modules. */
static bool may_appear(struct importer *importer, const struct gap *gap)
{
	const struct python *python = importer->python;
	struct module *parent = gap->module->parent;

	if (gap->module->assigned || parent->open || is_filled(importer, parent))
		return true;
	if (python->has_hooks || python->path_edited || python->doubtful || importer->tracer->found.installs ||
	    importer->tracer->found.past_limit ||
	    start_is_mounted(&importer->tracer->options->run, module_place(parent)))
		return true;
	if (!module_is_installed(parent) &&
	    (gap->kind == START_NO_SUBMODULE || !module_is_standard(importer, module_top(parent))))
		return true;
	if (is_replaced(importer, module_top(parent)))
		return true;
	/* A stub changes nothing where the facts, or all the files of a lazy package, show that the name is gone. */
	if (gap->absence || (gap->kind != START_NO_SUBMODULE && module_source(parent) && module_source(parent)->lazy))
		return false;
	if (has_type_stub(importer, gap->module))
		return true;
	if (gap->kind != START_NO_SUBMODULE && parent->node)
		return false;
	return (parent->node && !module_source(parent)) || module_top(parent)->has_extension ||
	       module_top(parent)->edits_path || module_top(gap->user)->edits_path;
}

void gaps_report(struct importer *importer)
{
	vec_each(gap, &importer->gaps)
		if (!may_appear(importer, gap))
			add_start_error(importer->tracer,
					(struct start_error){gap->kind, gap->module->name, gap->user->path,
							     module_place(gap->module->parent), false, gap->reach,
							     gap->absence});
	importer->gaps.count = 0;
}

/* Only a top-level name, a removed file or an extension for another Python is known to be missing. */
void gaps_report_module(struct importer *importer, struct module *module, const struct pending *from,
			struct reach reach)
{
	const struct python *python = importer->python;
	struct module *user = from->module ? module_top(from->module) : NULL;
	bool steered = python->has_hooks || python->path_edited ||
		       (user && user->edits_path && !map_get(&importer->tracer->required, module->name));
	struct start_error error = {START_NO_MODULE, module->name, from->module ? from->module->path : NULL,
				    module_removed_file(importer, module), .reach = reach};

	if (module->reported || reach.kind == REACH_SOMETIMES || importer->tracer->found.installs)
		return;
	/* Past a doubtful step, a package that is absent may be an optional dependency that was tested for. */
	if (reach.doubt && !module->parent)
		return;
	if (error.other) {
		error.kind = START_REMOVED_MODULE;
	} else if (module->other_python) {
		error = (struct start_error){START_ABI_TAG, module->name, module->other_python, python->file->path,
					     .reach = reach};
	} else if (module->parent && from->module) {
		gaps_add(importer, (struct gap){START_NO_SUBMODULE, module, from->module, reach});
		return;
	} else if (steered || is_replaced(importer, module) || module_is_standard(importer, module_top(module)) ||
		   (user && user->path && module_is_standard(importer, user))) {
		return;
	} else if (!module->parent && (error.other = module_installed_elsewhere(importer, module->name))) {
		error.kind = START_OTHER_PYTHON;
		error.path = python->command;
	}
	error.certain = error.kind != START_NO_MODULE && !python->doubtful;
	module->reported = !reach.doubt;
	if (error.certain || !python->doubtful || error.kind != START_OTHER_PYTHON)
		add_start_error(importer->tracer, error);
}
