/* missing-library */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/phrases.h"
#include "rules/remedies.h"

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
	return textf(context, "It %s %s", first->link_error->edge->kind == EDGE_NEEDED ? "needs" : "opens", list);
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

	if (!root->known_package || !root->known_package->falls_back || !file_is_framework_core(root))
		return "";
	return textf(context, " %s would fall back to the CPU.", file_title(root));
}

static const char *loader_error(const struct check_context *context, const struct edge *edge)
{
	if (edge->resolution.kind == RESOLVED_BROKEN)
		return textf(context, "%s: %s", edge->resolution.path,
			     edge->resolution.node->content->size < 64 ? "file too short" : "invalid ELF header");
	return describe_cannot_open(context, edge->name);
}

static struct finding_text format_missing(const struct check_context *context, const struct diagnostic *first,
					  const struct diagnostic_group *group)
{
	const struct link_error *link_error = first->link_error;
	struct strings names = names_in(context, group);
	struct remedy remedy = diagnose_missing(context, first, &names);

	return (struct finding_text){
		.message = textf(context, "%s, which the loader cannot find.%s%s Looked in %s.",
				 describe_need(context, group, &names), remedy.reason,
				 describe_consequence(context, first), describe_folders(context, link_error->object)),
		.error_text = loader_error(context, link_error->edge),
		.fix = remedy.fix,
	};
}

static struct finding_text format_off_path(const struct check_context *context, const struct diagnostic *first,
					   const struct diagnostic_group *group)
{
	struct strings names = names_in(context, group), folders = {0};
	struct map seen = {0};

	vec_each(diagnostic, &group->diagnostics) {
		const char *folder = path_folder(context->arena, (*diagnostic)->link_error->edge->resolution.path);

		if (map_mark(context->arena, &seen, folder))
			vec_push(context->arena, &folders, folder);
	}
	return (struct finding_text){
		.message = textf(context,
				 "%s, which the image has only where the loader does not look. It works only if "
				 "something loads that copy first, or sets the path.%s",
				 describe_need(context, group, &names), describe_consequence(context, first)),
		.error_text = loader_error(context, first->link_error->edge),
		.fix = textf(context, "add %s.",
			     describe_library_path(context, strings_join(context->arena, &folders, ":"))),
	};
}

static struct finding_text format_no_loader(const struct check_context *context, const struct diagnostic *first,
					    const struct diagnostic_group *group)
{
	return (struct finding_text){
		.message = textf(context, "Its dynamic loader, %s, is not in the image.", first->link_error->name),
		.error_text = "no such file or directory",
		.fix = "base the final stage on an image with the C library that it was built for.",
	};
}

static struct finding_text format_needs(const struct check_context *context, const struct diagnostic *first,
					const struct diagnostic_group *group)
{
	struct strings names = names_in(context, group);

	strings_sort(&names);
	return (struct finding_text){
		.title = "Libraries were not resolved",
		.message = textf(context, "This is not a root file system. Wherever it runs must have %s.",
				 describe_list(context, &names, 40)),
	};
}

/* Libraries are mostly missing together and for one reason: NVIDIA's and the system's through the base image, others
 * with one package. */
static const char *group_key(const struct check_context *context, const struct met_error *found)
{
	const struct edge *edge = found->link_error->edge;
	const struct known_library *known = model_known_name(context->model, edge->name);
	const struct component *component = found->use->load->root->component;

	if (model_named(context->model, edge->name)->count)
		return edge->name;
	if (known && (known->deb.count || known->wheel.count))
		return "NVIDIA";
	if (libraries_system_package(&context->facts->libraries, edge->name))
		return "system";
	return component ? component->name : edge->name;
}

static void check_link_error(const struct check_context *context, struct diagnostics *diagnostics,
			     const struct met_error *found)
{
	const struct link_error *link_error = found->link_error;
	struct diagnostic diagnostic = {
		RULE_MISSING_LIBRARY,    IMPACT_FATAL, NULL, SCOPE_USE, link_error->object->file, found->use,
		.link_error = link_error};

	if (link_error->kind == LINK_MISSING && is_jetpack_library(context, link_error->edge))
		return;
	if (link_error->kind == LINK_MISSING && !context->model->is_root) {
		diagnostic.impact = IMPACT_INFO;
		diagnostic.format = format_needs;
	} else if (link_error->kind == LINK_MISSING) {
		diagnostic.format = format_missing;
		diagnostic.key = group_key(context, found);
	} else if (link_error->kind == LINK_OFF_PATH && context->model->is_root) {
		diagnostic.certainty = POSSIBLE;
		diagnostic.format = format_off_path;
	} else if (link_error->kind == LINK_NO_LOADER && context->model->is_root) {
		diagnostic.format = format_no_loader;
		diagnostic.key = link_error->name;
	} else {
		return;
	}
	diagnostic_add(context, diagnostics, diagnostic);
}

void check_missing_libraries(const struct check_context *context, struct diagnostics *diagnostics)
{
	if (!context->model->musl)
		vec_each(found, &context->graph->link_errors)
			check_link_error(context, diagnostics, found);
}
