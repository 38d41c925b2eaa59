/* What a package opens or compiles after it is loaded, by run_time.yaml: compiler-missing, removed-files and
 * incomplete-package. */
#include <fnmatch.h>

#include "base/path.h"
#include "rules/checks.h"
#include "rules/installers.h"
#include "rules/phrases.h"

enum { NEEDS_SHOWN = 6 };

/* A site-packages folder, and what the facts' placeholders stand for there. */
struct environment {
	const char *site, *prefix, *base, *python, *cuda_home;
	const char *compiling; /* the script or package which shows that kernels are compiled; may be NULL */
	bool needs_c_compiler;
};

struct unmet_need {
	const struct run_time_need *row;
	const struct environment *environment;
	const char *removed; /* the path that a package lists; may be NULL */
};

static const char *expand(const struct check_context *context, const struct environment *environment, const char *text)
{
	return fill_in(context, text,
		       (const char *const[]){"{site}", environment->site, "{prefix}", environment->prefix, "{base}",
					     environment->base, "{python}", environment->python, "{cuda}",
					     environment->cuda_home, NULL});
}

/* The last part of the path may be a glob. */
static bool exists(const struct check_context *context, const char *path)
{
	const struct inventory *inventory = context->model->inventory;

	if (!strchr(path_name(path), '*'))
		return inventory_find(inventory, path);
	const struct node *folder = inventory_find(inventory, path_folder(context->arena, path));

	if (folder)
		vec_each(child, &folder->children)
			if (fnmatch(path_name(path), (*child)->name, 0) == 0)
				return true;
	return false;
}

static bool applies(const struct check_context *context, const struct environment *environment,
		    const struct run_time_need *row)
{
	const struct package *package =
		row->package ? model_wheel(context->model, environment->site, row->package) : NULL;

	if (row->package && (!package || !version_within(version_prefix(package->version), row->from, row->until)))
		return false;
	if (row->only_if_shown && !context->graph->start.compiling)
		return false;
	if (row->if_imported && !map_get(&context->graph->start.imported, row->if_imported))
		return false;
	if (row->if_reached && !strings_contain(&context->graph->start.packages,
						path_join(context->arena, environment->site, row->module ?: "")))
		return false;
	/* An older inventory lacks the files that the rows name. */
	if (!row->c_compiler && !context->model->inventory->has_start_data)
		return false;
	return row->module ? exists(context, path_join(context->arena, environment->site, row->module))
			   : environment->needs_c_compiler;
}

static bool is_met(const struct check_context *context, const struct environment *environment,
		   const struct run_time_need *row)
{
	const struct strings *env = &context->graph->env;
	const char *chosen = row->c_compiler ? strings_variable(env, "CC") : NULL;

	if (chosen && *chosen)
		return start_find_in_path(context->model, env, strings_split(context->arena, chosen, " ").items[0]);
	vec_each(name, &row->unless_set)
		if (strings_variable(env, *name))
			return true;
	vec_each(name, row->c_compiler ? &context->facts->libraries.c_compilers : &row->programs)
		if (start_find_in_path(context->model, env, *name))
			return true;
	vec_each(pattern, &row->paths) {
		const char *path = expand(context, environment, *pattern);

		if (exists(context, path) || start_is_mounted(&context->graph->options.start.run, path))
			return true;
	}
	return false;
}

static const char *removed_path(const struct check_context *context, const struct environment *environment,
				const struct run_time_need *row)
{
	vec_each(pattern, &row->paths)
		if (owner_of_removed(context, expand(context, environment, *pattern)))
			return expand(context, environment, *pattern);
	return NULL;
}

/* The CUDA of the environment's runtime, or else of its framework, or else the driver's. */
static struct version cuda_of(const struct check_context *context, const struct environment *environment)
{
	vec_each(file, &context->model->cuda_files)
		if (file_is_runtime(*file) &&
		    (!(*file)->site_packages || string_equal((*file)->site_packages, environment->site)))
			return (*file)->cuda;
	vec_each(file, &context->model->cuda_files)
		if (file_is_framework_core(*file) && version_known((*file)->cuda) &&
		    string_equal((*file)->site_packages, environment->site))
			return (*file)->cuda;
	return context->setup->device.cuda;
}

/* One command for each package manager, which together supply all of the group. */
static const char *describe_supply(const struct check_context *context, const struct diagnostic_group *group)
{
	const struct environment *environment = group->diagnostics.items[0]->unmet->environment;
	struct version cuda = cuda_of(context, environment);
	struct strings commands = {0}, debs = {0}, rpms = {0}, wheels = {0};
	struct arena *arena = context->arena;
	bool from_toolkit = false;

	vec_each(diagnostic, &group->diagnostics) {
		const struct unmet_need *unmet = (*diagnostic)->unmet;
		const struct dated_name *wheel = dated_names_find(&unmet->row->wheel, cuda);

		if (unmet->removed) {
			strings_add(arena, &commands,
				    reinstall_command(context, owner_of_removed(context, unmet->removed)));
		} else if (wheel) {
			strings_add(arena, &wheels, fill_in_cuda(context, wheel->name, cuda));
		} else if (unmet->row->deb) {
			from_toolkit |= string_starts(unmet->row->deb, "cuda-");
			strings_add(arena, &debs,
				    fill_in_cuda(context, expand(context, environment, unmet->row->deb), cuda));
			strings_add(arena, &rpms,
				    fill_in_cuda(context,
						 expand(context, environment, unmet->row->rpm ?: unmet->row->deb),
						 cuda));
		}
	}
	if (from_toolkit && !has_nvidia_repository(context))
		return textf(context,
			     "use a \"devel\" image of nvidia/cuda %u.%u in the final stage, or add NVIDIA's "
			     "repository and install %s.",
			     cuda.field[0], cuda.field[1], strings_join(arena, &debs, " "));
	if (debs.count)
		vec_push(arena, &commands,
			 system_install_command(context, strings_join(arena, &debs, " "),
						strings_join(arena, &rpms, " ")));
	if (wheels.count)
		vec_push(arena, &commands,
			 pip_install_command(context, environment->site, strings_join(arena, &wheels, " ")));
	return commands.count ? textf(context, "run %s in the final stage.", strings_join(arena, &commands, " and "))
			      : NULL;
}

static const char *describe_moment(const struct run_time_need *row)
{
	return row->when == AT_IMPORT ? "when it is imported" : "to use the GPU";
}

static struct finding_text format_unmet(const struct check_context *context, const struct diagnostic *first)
{
	const struct run_time_need *row = first->unmet->row;
	const char *user = first->unmet->environment->compiling;
	struct strings names = {0};

	vec_each(diagnostic, &first->group->diagnostics)
		strings_add(context->arena, &names, (*diagnostic)->unmet->row->what);
	const char *list = describe_list(context, &names, NEEDS_SHOWN);
	struct finding_text text = {.error_text = first->impact == IMPACT_FATAL ? row->error : NULL,
				    .fix = row->fix ?: describe_supply(context, first->group)};

	if (row->when != AT_COMPILE && !first->unmet->removed) {
		text.title = textf(context, "%s is not complete", row->feature ?: row->module);
		text.message = textf(context, "%s needs %s %s, and the image does not have that.",
				     row->feature ?: row->module, list, describe_moment(row));
		return text;
	}
	if (row->when != AT_COMPILE) {
		text.message = textf(context, "This file was removed. %s needs %s %s.", row->feature ?: row->module,
				     list, describe_moment(row));
		return text;
	}
	text.title = textf(context, "%s cannot compile", row->feature);
	text.message = textf(context, "Compiling kernels at run time needs %s, which the image does not have.%s", list,
			     row->always ? ""
			     : user      ? textf(context, " %s compiles such kernels.", user)
					 : " A program that compiles no kernels is not affected.");
	return text;
}

static void check_environment(const struct check_context *context, const struct environment *environment)
{
	vec_each(row, &context->facts->libraries.run_time_needs) {
		if (!applies(context, environment, row) || (!row->listed && !context->model->is_root) ||
		    is_met(context, environment, row))
			continue;
		struct unmet_need *unmet = arena_object(context->arena, struct unmet_need);
		bool compiles = row->when == AT_COMPILE;

		*unmet = (struct unmet_need){row, environment, removed_path(context, environment, row)};
		if (row->listed && !unmet->removed)
			continue;
		diagnose(context,
			 compiles      ? RULE_COMPILER_MISSING
			 : row->listed ? RULE_REMOVED_FILES
				       : RULE_INCOMPLETE_PACKAGE,
			 !compiles || row->always || environment->compiling ? IMPACT_FATAL : IMPACT_INFO, format_unmet,
			 SCOPE_RUN_TIME,
			 .certainty = row->when == AT_IMPORT && row->listed && !context->graph->start.installs
					      ? CERTAIN
					      : POSSIBLE,
			 .path = compiles ? NULL : unmet->removed, .unmet = unmet,
			 .key = textf(context, "%s %s", environment->site, compiles ? row->feature : row->module));
	}
}

static struct environment *environment_new(const struct check_context *context, const char *site)
{
	struct arena *arena = context->arena;
	const struct strings *env = &context->graph->env;
	const char *library = path_folder(arena, site), *prefix = path_folder(arena, path_folder(arena, library));
	const struct node *python = inventory_find(context->model->inventory, textf(context, "%s/bin/python3", prefix));
	struct environment *environment = arena_object(arena, struct environment);

	*environment = (struct environment){site, prefix, python ? path_folder(arena, path_folder(arena, node_path(arena, python))) : "/usr",
		is_python(path_name(library)) ? path_name(library) : "python3",
		strings_variable(env, "CUDA_HOME") ?: strings_variable(env, "CUDA_PATH") ?: "/usr/local/cuda", context->graph->start.compiling};
	return environment;
}

void check_run_time_needs(const struct check_context *context)
{
	VEC(struct environment *) environments = {0};
	struct map by_site = {0};

	vec_each(site, &context->model->gpu_sites) {
		vec_push(context->arena, &environments, environment_new(context, *site));
		map_put(context->arena, &by_site, *site, environments.items[environments.count - 1]);
	}
	vec_each(framework, &context->model->frameworks) {
		struct environment *environment = map_get(&by_site, framework->package->root);

		if (!environment)
			continue;
		environment->needs_c_compiler |= framework->known->needs_c_compiler;
		if (framework->known->always_compiles && !environment->compiling)
			environment->compiling = framework->package->name;
		if (framework->known->needs_c_compiler && !environment->compiling &&
		    map_get(&context->graph->start.imported, framework->package->name))
			environment->compiling = "The application";
	}
	vec_each(environment, &environments)
		check_environment(context, *environment);
}
