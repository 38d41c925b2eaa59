/* missing-library */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/fixes.h"
#include "rules/missing_causes.h"
#include "rules/phrases.h"

enum {
	FOLDERS_SHOWN = 5,
	NAMES_SHOWN = 8,
};

static struct strings names_in(const struct check_context *context, const struct diagnostic_group *group)
{
	struct strings names = {0};
	struct map seen = {0};

	vec_each(diagnostic, &group->diagnostics)
		if (map_mark(context->arena, &seen, (*diagnostic)->link_error->edge->name))
			vec_push(context->arena, &names, (*diagnostic)->link_error->edge->name);
	return names;
}

static const char *describe_need(const struct check_context *context, const struct diagnostic_group *group,
				 const struct strings *names)
{
	const struct diagnostic *first = group->diagnostics.items[0];
	const struct binary_file *root = first->use->load->root;
	const char *list = describe_list(context, names, NAMES_SHOWN);

	if (group->files > 1)
		return textf(context, "These files need %s", list);
	if (root != first->file)
		return textf(context, "%s loads this file. It needs %s", root->node->name, list);
	return textf(context, "This file %s %s", first->link_error->edge->kind == EDGE_NEEDED ? "needs" : "opens",
		     list);
}

/* The folders that exist or that LD_LIBRARY_PATH names. Those under site-packages are shortened to .../site-packages.
 */
static const char *describe_folders(const struct check_context *context, const struct loaded_object *object)
{
	struct strings all = search_folders(context->arena, &context->graph->search, &object->requester), shown = {0};
	const char *environment = object->file->site_packages;
	struct map named = {0};

	vec_each(folder, &context->graph->search.library_path)
		map_mark(context->arena, &named, path_clean(context->arena, *folder));
	vec_each(folder, &all) {
		if (!inventory_find(context->model->inventory, *folder) && !map_get(&named, *folder))
			continue;
		vec_push(
			context->arena, &shown,
			environment && path_within(*folder, environment)
				? textf(context, ".../%s%s", path_name(environment), string_after(*folder, environment))
				: *folder);
	}
	return describe_list(context, shown.count ? &shown : &all, FOLDERS_SHOWN);
}

static const char *describe_consequence(const struct check_context *context, const struct diagnostic *first)
{
	const struct binary_file *root = first->use->load->root;

	if (root->known && root->known->feature)
		return textf(context, " This affects %s.", root->known->feature);
	if (!root->known_package || !root->known_package->falls_back || !file_is_framework_core(root))
		return "";
	return textf(context, " %s will fall back to the CPU.", file_title(root));
}

static const char *loader_error(const struct check_context *context, const struct edge *edge)
{
	if (edge->resolution.kind == RESOLVED_BROKEN)
		return textf(context, "%s: %s", edge->resolution.path,
			     edge->resolution.node->content->size < 64 ? "file too short" : "invalid ELF header");
	return describe_cannot_open(context, edge->name);
}

static struct finding_text format_missing(const struct check_context *context, const struct diagnostic *first)
{
	const struct link_error *link_error = first->link_error;
	struct strings names = names_in(context, first->group);
	struct remedy remedy = diagnose_missing(context, first, &names);

	return (struct finding_text){
		.message = textf(context, "%s, which the loader cannot find.%s%s",
				 describe_need(context, first->group, &names), remedy.reason,
				 describe_consequence(context, first)),
		.detail = textf(context, "The loader looks in %s.", describe_folders(context, link_error->object)),
		.error_text = loader_error(context, link_error->edge),
		.fix = remedy.fix,
	};
}

static struct finding_text format_off_path(const struct check_context *context, const struct diagnostic *first)
{
	struct strings names = names_in(context, first->group), folders = {0};
	struct map seen = {0};

	vec_each(diagnostic, &first->group->diagnostics) {
		const char *folder = path_folder(context->arena, (*diagnostic)->link_error->edge->resolution.path);

		if (map_mark(context->arena, &seen, folder))
			vec_push(context->arena, &folders, folder);
	}
	return (struct finding_text){
		.message = textf(context,
				 "%s, which the image has only in a folder where the loader does not look. This works "
				 "only if the program loads that copy first, or sets LD_LIBRARY_PATH itself.%s",
				 describe_need(context, first->group, &names), describe_consequence(context, first)),
		.error_text = loader_error(context, first->link_error->edge),
		.fix = textf(context, "add %s.",
			     describe_library_path(context, strings_join(context->arena, &folders, ":"))),
	};
}

static struct finding_text format_no_loader(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = textf(context, "This program needs the dynamic loader %s, which is not in the image.",
				 first->link_error->name),
		.error_text = "no such file or directory",
		.fix = "use a base image with the C library that the program was built for (glibc or musl) in the "
		       "final stage.",
	};
}

static struct finding_text format_needs(const struct check_context *context, const struct diagnostic *first)
{
	struct strings names = names_in(context, first->group);

	strings_sort(&names);
	return (struct finding_text){
		.title = "Libraries outside the input were not checked",
		.message = textf(
			context,
			"The input is not a whole root file system. The machine or image that runs it must provide %s.",
			describe_list(context, &names, 40)),
	};
}

/* A library may lie in any mounted folder that the search visits. */
static bool is_under_mount(const struct check_context *context, const struct loaded_object *object)
{
	const struct run_options *run = &context->graph->options.start.run;
	struct strings folders = run->mounts.count
					 ? search_folders(context->arena, &context->graph->search, &object->requester)
					 : (struct strings){0};

	vec_each(folder, &folders)
		if (start_is_mounted(run, *folder))
			return true;
	return false;
}

/* Whether the system around a venv or conda environment has the library. An unknown one has all but NVIDIA's. */
static bool is_beside_environment(const struct check_context *context, const char *name)
{
	if (context->graph->options.on_this_machine)
		return map_get(&context->graph->machine_libraries, name);
	return !model_known_name(context->model, name) && (libraries_system_package(&context->facts->libraries, name) ||
							   !model_named(context->model, name)->count);
}

/* Without a root file system, only what no system around it would have is known to be missing. */
static void check_absent(const struct check_context *context, const struct met_error *found,
			 struct diagnostic diagnostic)
{
	const struct link_error *link_error = found->link_error;
	bool environment = context->model->is_environment, here = context->graph->options.on_this_machine;

	if (is_jetpack_library(context, link_error->edge) || is_under_mount(context, link_error->object))
		return;
	if (context->model->is_root || (environment && !is_beside_environment(context, link_error->edge->name))) {
		diagnostic.format = format_missing;
		diagnostic.key = missing_cause_key(context, found);
		diagnostic.certainty = environment && !here ? POSSIBLE : diagnostic.certainty;
	} else if (environment && here) {
		return;
	} else {
		diagnostic.impact = IMPACT_INFO;
		diagnostic.format = format_needs;
	}
	diagnostic_add(context, diagnostic);
}

static void check_link_error(const struct check_context *context, const struct met_error *found)
{
	const struct link_error *link_error = found->link_error;
	struct diagnostic diagnostic = {RULE_MISSING_LIBRARY,
					IMPACT_FATAL,
					NULL,
					SCOPE_USE,
					link_error->object->file,
					found->use,
					context->graph->start.installs ? POSSIBLE : CERTAIN,
					.link_error = link_error};

	if (link_error->kind == LINK_MISSING) {
		check_absent(context, found, diagnostic);
	} else if (link_error->kind == LINK_OFF_PATH && (context->model->is_root || context->model->is_environment)) {
		diagnostic.certainty = POSSIBLE;
		diagnostic.format = format_off_path;
		diagnostic_add(context, diagnostic);
	} else if (link_error->kind == LINK_NO_LOADER && context->model->is_root) {
		diagnostic.format = format_no_loader;
		diagnostic.key = link_error->name;
		diagnostic_add(context, diagnostic);
	}
}

void check_missing_libraries(const struct check_context *context)
{
	if (!context->model->musl)
		vec_each(found, &context->graph->link_errors)
			check_link_error(context, found);
}
