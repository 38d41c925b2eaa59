/* Follows imports from module to module, as importlib finds them, down to the extensions that they load. */
#include "start/importer.h"

/* A longer chain is cut in its middle. */
enum { STEPS_SHOWN = 3 };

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

static enum visit visit_by(struct reach reach)
{
	return reach.doubt ? VISITED_IN_DOUBT : VISITED;
}

static void visit(struct importer *importer, struct module *module, struct reach reach, bool main)
{
	struct tracer *tracer = importer->tracer;
	const struct node *barrier =
		module->node && tracer->found.user.name ? user_path_barrier(tracer, module->path) : NULL;

	if (!module->parent && module_is_installed(module) && !reach.doubt && reach.kind != REACH_SOMETIMES)
		vec_push(tracer->arena, &tracer->found.packages,
			 module->folders.count ? module->folders.items[0] : module->path);
	tracer->found.modules += module->visit == NOT_VISITED;
	module->visit = visit_by(reach);
	if (barrier && reach.kind != REACH_SOMETIMES)
		add_start_error(tracer,
				(struct start_error){
					START_CLOSED, module->name, module->path, node_path(tracer->arena, barrier),
					!importer->python->doubtful && !tracer->found.files_may_change, reach});
	else if (module->node && !start_is_mounted(&tracer->options->run, module->path))
		vec_push(tracer->scratch, &importer->queue, (struct pending){module, reach, main});
}

/* Imports one name, below `parent` if that is not NULL. `optional` is for a name that may be an attribute. */
static struct module *import_part(struct importer *importer, const struct pending *from, struct module *parent,
				  const char *name, bool optional)
{
	struct tracer *tracer = importer->tracer;
	struct module *module = module_find(importer, parent, name);
	struct reach reach = from->reach;

	if (module->found && from->module && !module_is_installed(from->module))
		map_mark(tracer->arena, &tracer->found.imported, module->name);
	if (module->visit >= visit_by(reach) ||
	    (!module->found && optional && !module->other_python && !module_removed_file(importer, module)))
		return module;
	struct import_step *step = arena_object(tracer->arena, struct import_step);

	*step = (struct import_step){module->name, reach.step};
	reach.step = step;
	if (!module->found) {
		gaps_report_module(importer, module, from, reach);
		return module;
	}
	if (!from->module || module_top(from->module) != module_top(module)) {
		reach.by_application = reach.kind == REACH_ALWAYS && !reach.doubt &&
				       (!from->module || !module_is_installed(from->module));
		reach.package = map_get(&tracer->gpu_packages, module_top(module)->name);
	}
	visit(importer, module, reach, false);
	return module;
}

/* NULL if some part of the name is not found. */
static struct module *import_dotted(struct importer *importer, const struct pending *from, struct module *base,
				    const char *name)
{
	struct strings parts = strings_split(importer->tracer->scratch, name, ".");

	vec_each(part, &parts) {
		base = **part ? import_part(importer, from, base, *part, false) : base;
		if (base && !base->found)
			return NULL;
	}
	return base;
}

/* A lazy module imports the file that it declares for a name, when it is first asked for that name. */
static void ask_for_name(struct importer *importer, const struct pending *from, struct module *module, const char *name,
			 enum start_error_kind kind)
{
	struct tracer *tracer = importer->tracer;
	const struct python_import *declaration = exports_declaration(importer, module, name);
	const struct absent_names *absence = exports_absence(importer, module, name, from->module);

	if (absence || !exports_may_have(importer, module, name)) {
		gaps_add(importer,
			 (struct gap){kind, module_find(importer, module, name), from->module, from->reach, absence});
	} else if (declaration && assumes(tracer->model->facts, ASSUME_LAZY_NAME) &&
		   !module_find(importer, module, name)->asked_for) {
		struct reach reach = {from->reach.kind, from->reach.step, from->reach.package,
				      .doubt = DOUBT_ON_DEMAND};

		module_find(importer, module, name)->asked_for = true;
		vec_push(tracer->scratch, &importer->later, (struct statement){{module, reach}, *declaration});
	}
}

static void follow_import(struct importer *importer, const struct pending *from, const struct python_import *import)
{
	struct module *base = module_base(from->module, import);

	/* What a module declares for type checkers may be out of date. */
	if ((import->level && !base) ||
	    (import->weight == IMPORT_TYPING && !module_named_by(importer, from->module, import)))
		return;
	struct module *module = import_dotted(importer, from, base, import->module);

	if (!module)
		return;
	vec_each(name, &import->names) {
		if (string_equal(*name, "*") ||
		    (module->folders.count && import_part(importer, from, module, *name, true)->found))
			continue;
		if (import->weight != IMPORT_TYPING || exports_declaration(importer, module, *name))
			ask_for_name(importer, from, module, *name, START_NO_NAME);
	}
}

/* Goes down a chain of attributes for as long as they are modules that were imported. */
static void follow_attributes(struct importer *importer, const struct pending *from, const struct python_import *use)
{
	struct module *module = module_named_by(importer, from->module, use);

	for (size_t i = 0; module && module->visit && i < use->names.count; i++) {
		const char *name = use->names.items[i];
		struct module *child = module_find(importer, module, name);

		if (use->action == ACTION_ASSIGN && i + 1 == use->names.count) {
			module->open |= string_equal(name, "*");
			child->assigned = true;
		} else if (use->action == ACTION_READ && !child->found) {
			ask_for_name(importer, from, module, name, START_NO_ATTRIBUTE);
		}
		module = exports_submodule(importer, module, name);
	}
}

static void follow_if_installed(struct importer *importer, const struct pending *from,
				const struct python_import *import)
{
	struct arena *arena = importer->tracer->scratch;
	struct reach reach = {from->reach.kind, from->reach.step, from->reach.package, .doubt = DOUBT_IF_INSTALLED};
	const struct module *top =
		module_find(importer, NULL, arena_bytes(arena, import->module, strcspn(import->module, ".")));

	if (top->node && assumes(importer->tracer->model->facts, ASSUME_AVAILABLE_PACKAGE))
		vec_push(arena, &importer->later, (struct statement){{from->module, reach}, *import});
}

/* Follows the imports that always run, or with `sometimes` those in a function or under an `if`. */
static void follow_source(struct importer *importer, const struct pending *from, bool sometimes)
{
	const struct python_source *source = module_source(from->module);
	struct python_import import;

	if (!sometimes)
		importer->tracer->found.unread_modules +=
			source ? source->cut_short : string_ends(from->module->path, ".pyc");
	if (!source)
		return;
	if (source->compiles && !module_is_installed(from->module))
		importer->tracer->found.compiling = from->module->path;
	module_top(from->module)->edits_path |= source->edits_path;
	importer->python->path_edited |= source->edits_path && !module_is_installed(from->module) &&
					 !module_is_standard(importer, module_top(from->module));
	for (const char *packed = source->imports;
	     importer_probe(importer) && python_next_import(importer->tracer->scratch, &packed, &import);) {
		bool always = import.weight == IMPORT_ALWAYS || (import.weight == IMPORT_IF_MAIN && from->main);
		bool maybe = import.weight == IMPORT_IF_INSTALLED || import.weight == IMPORT_CONDITIONAL ||
			     import.weight == IMPORT_LAZY;

		if (import.action == ACTION_IMPORT && (sometimes ? maybe : always))
			follow_import(importer, from, &import);
		else if (import.weight == IMPORT_IF_INSTALLED)
			follow_if_installed(importer, from, &import);
		else if (import.action == ACTION_IMPORT && import.weight == IMPORT_GUARDED)
			loads_follow_guarded(importer, from, &import);
		else if (!sometimes && (import.action == ACTION_ASSIGN || (import.action == ACTION_READ && always)))
			vec_push(importer->tracer->scratch, &importer->later, (struct statement){*from, import});
	}
}

static void follow_module(struct importer *importer, struct pending from)
{
	const struct binary_file *file = model_file(importer->tracer->model, from.module->node);

	module_top(from.module)->has_extension |= file != NULL;
	if (file)
		loads_add(importer, file, from.reach);
	else
		follow_source(importer, &from, false);
	loads_add_implied(importer, &from);
}

static void follow_statement(struct importer *importer, struct statement statement)
{
	if (statement.import.action == ACTION_IMPORT)
		follow_import(importer, &statement.from, &statement.import);
	else
		follow_attributes(importer, &statement.from, &statement.import);
}

static void drain(struct importer *importer)
{
	for (size_t modules = 0, statements = 0; modules < importer->queue.count || statements < importer->later.count;)
		if (modules < importer->queue.count)
			follow_module(importer, importer->queue.items[modules++]);
		else
			follow_statement(importer, importer->later.items[statements++]);
	importer->queue.count = importer->later.count = 0;
	gaps_report(importer);
}

/* A script's functions and branches are the application too, and commonly import what it needs late. */
static void run_main(struct importer *importer, struct module *module, struct reach reach)
{
	visit(importer, module, reach, true);
	drain(importer);
	reach.kind = REACH_SOMETIMES;
	if (module->node && !module_is_installed(module))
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
