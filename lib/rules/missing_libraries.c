/* missing-library */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/fixes.h"
#include "rules/installers.h"
#include "rules/phrases.h"

struct remedy {
	const char *reason; /* "", or sentences after a space */
	const char *fix;
};

/* A copy of the same library with another number, which tells of a build for another CUDA; or NULL. */
static const struct binary_file *other_number(const struct check_context *context, const char *name)
{
	const char *stem = library_stem(context->arena, name);

	vec_each(item, &context->model->cuda_files) {
		const struct binary_file *file = *item;

		if (file->nvidia && !file->foreign && file->role != ROLE_TOOLING && file->binary->soname &&
		    string_equal(file->stem, stem))
			return file;
	}
	return NULL;
}

static struct strings system_packages(const struct check_context *context, const struct strings *names)
{
	struct strings packages = {0};

	vec_each(name, names) {
		const char *package = libraries_system_package(&context->facts->libraries, *name);

		if (package)
			strings_add(context->arena, &packages, package);
	}
	return packages;
}

/* dnf finds a package by a soname that it provides. */
static const char *describe_rpm_names(const struct check_context *context, const struct strings *names)
{
	struct strings provides = {0};

	vec_each(name, names)
		vec_push(context->arena, &provides, describe_path(context, textf(context, "%s()(64bit)", *name)));
	return strings_join(context->arena, &provides, " ");
}

static const char *describe_how_to_get(const struct check_context *context, const struct diagnostic *diagnostic,
				       const struct strings *names)
{
	const struct binary_file *root = diagnostic->use->load->root, *present = other_number(context, names->items[0]);
	const struct binary_file *user =
		version_known(root->cuda) || !version_known(diagnostic->file->cuda) ? root : diagnostic->file;
	const char *nvidia = describe_install(context, user, names, (struct version){0});
	struct strings packages = system_packages(context, names);
	bool other_major = present && version_known(present->cuda) && present->cuda.field[0] != user->cuda.field[0];

	if (nvidia)
		return describe_either(context,
				       other_major ? textf(context, "use a build of %s for CUDA %u", file_title(user),
							   present->cuda.field[0])
						   : NULL,
				       nvidia);
	if (packages.count && has_distribution(context))
		return textf(context, "run %s in the final stage.",
			     system_install_command(context, strings_join(context->arena, &packages, " "),
						    describe_rpm_names(context, names)));
	return textf(context, "install %s in the final stage, or copy %s there from the build stage.",
		     names->count > 1 ? "the packages that have these libraries"
				      : textf(context, "the package that has %s", names->items[0]),
		     names->count > 1 ? "the libraries" : "the library");
}

static unsigned layer_number(uint32_t index)
{
	return (unsigned)index + 1;
}

/* " in layer 3"; nothing for a folder or a flat tar. */
static const char *describe_layer(const struct check_context *context, const struct node *node)
{
	return context->model->inventory->image.layers.count ? textf(context, " in layer %u", layer_number(node->layer))
							     : "";
}

static bool is_searched(const struct check_context *context, const struct diagnostic *diagnostic,
			const struct node *folder)
{
	const struct link_error *link_error = diagnostic->link_error;
	struct strings folders =
		search_folders(context->arena, &context->graph->search, &link_error->object->requester);

	vec_each(path, &folders)
		if (inventory_find(context->model->inventory, *path) == folder)
			return true;
	return false;
}

static bool diagnose_links(const struct check_context *context, const char *name, struct remedy *out)
{
	vec_each(entry, &context->model->inventory->libraries) {
		if (entry->node->type != ENTRY_SYMLINK || !string_equal(entry->node->name, name) ||
		    node_follow(entry->node))
			continue;
		const char *folder = describe_path(context, path_folder(context->arena, entry->path));

		out->reason = textf(context, "The symlink %s is broken: it was copied%s without its target %s.",
				    entry->path, describe_layer(context, entry->node), entry->node->link);
		out->fix = textf(context, "copy the target too: `COPY --from=BUILD_STAGE %s/%s* %s/`.", folder,
				 describe_path(context, name), folder);
		return true;
	}
	return false;
}

static bool diagnose_deletion(const struct check_context *context, const char *name, struct remedy *out)
{
	vec_each(entry, &context->model->inventory->deleted) {
		const char *rest = string_after(path_name(entry->path), name);

		if (!rest || (*rest && *rest != '.'))
			continue;
		out->reason = textf(context, "%s was added in layer %u and deleted in layer %u.", entry->path,
				    layer_number(entry->added_in), layer_number(entry->deleted_in));
		out->fix = textf(context, "do not delete it in layer %u.", layer_number(entry->deleted_in));
		return true;
	}
	return false;
}

static bool diagnose_copies(const struct check_context *context, const struct diagnostic *diagnostic, const char *name,
			    struct remedy *out)
{
	vec_each(item, model_named(context->model, name)) {
		const struct binary_file *copy = *item;
		const char *folder = path_folder(context->arena, copy->path),
			   *add_path = textf(context, "add %s", describe_library_path(context, folder));

		if (copy->binary->cpu != context->model->cpu || copy->role == ROLE_TOOLING)
			continue;
		if (node_child(copy->node->parent, name)) {
			out->reason = textf(context, "The library is in %s, where the loader does not look.", folder);
			out->fix = textf(context, "%s.", add_path);
			return true;
		}
		out->reason = textf(context, "%s was copied%s without its soname link.", copy->path,
				    describe_layer(context, copy->node));
		out->fix = textf(
			context, "make the link with `RUN ln -s %s %s`%s.", describe_path(context, copy->node->name),
			describe_path(context, path_join(context->arena, folder, name)),
			is_searched(context, diagnostic, copy->node->parent) ? ""
									     : textf(context, ", and %s", add_path));
		return true;
	}
	return false;
}

/* False if the image shows no trace of the library. */
static bool diagnose_traces(const struct check_context *context, const struct diagnostic *diagnostic, const char *name,
			    struct remedy *out)
{
	return diagnose_deletion(context, name, out) || diagnose_links(context, name, out) ||
	       diagnose_copies(context, diagnostic, name, out);
}

/* The copy in one of NVIDIA's wheels, or NULL. */
static const struct binary_file *wheel_copy(const struct check_context *context, const char *name)
{
	vec_each(copy, model_named(context->model, name))
		if ((*copy)->nvidia && (*copy)->site_packages && !(*copy)->foreign && (*copy)->role != ROLE_TOOLING &&
		    node_child((*copy)->node->parent, name))
			return *copy;
	return NULL;
}

/* Each wheel has a folder of its own, and one line must name them all. */
static struct remedy diagnose_wheels(const struct check_context *context, const struct strings *names)
{
	struct strings folders = {0};

	vec_each(name, names) {
		const struct binary_file *copy = wheel_copy(context, *name);

		if (copy)
			strings_add(context->arena, &folders, path_folder(context->arena, copy->path));
	}
	return (struct remedy){
		names->count > 1
			? " They are installed from NVIDIA's wheels, but the loader does not look in those folders."
			: " It is installed from one of NVIDIA's wheels, but the loader does not look in that folder.",
		textf(context, "add %s.", describe_library_path(context, strings_join(context->arena, &folders, ":")))};
}

/* `names` are missing for the same reason, the diagnostic's own first. */
static struct remedy diagnose_missing(const struct check_context *context, const struct diagnostic *diagnostic,
				      const struct strings *names)
{
	const struct edge *edge = diagnostic->link_error->edge;
	const struct known_library *known = model_known_name(context->model, edge->name);
	const struct binary_file *present = other_number(context, edge->name);
	struct remedy found = {"", describe_how_to_get(context, diagnostic, names)};

	if (edge->resolution.kind == RESOLVED_BROKEN)
		found.reason = textf(context, " %s is empty or not a library.", edge->resolution.path);
	else if (wheel_copy(context, edge->name))
		return diagnose_wheels(context, names);
	else if (diagnose_traces(context, diagnostic, edge->name, &found))
		return (struct remedy){textf(context, " %s", found.reason), found.fix};
	else if (present)
		found.reason = textf(context, " The image has only %s%s.", present->binary->soname,
				     version_known(present->cuda)
					     ? textf(context, ", which is for CUDA %u", present->cuda.field[0])
					     : "");
	if (context->host->jetson && known && known->jetpack != JETPACK_NONE && version_known(context->model->l4t) &&
	    context->model->l4t.field[0] < context->host->l4t.field[0])
		found.reason = textf(context, "%s JetPack 4 mounted CUDA from the host, but this JetPack does not.",
				     found.reason);
	return found;
}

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
		return textf(context, " Only %s is affected.", root->known->feature);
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

/* Libraries are mostly missing together and for one reason: NVIDIA's and the system's through the base image, others
 * with one package. */
static const char *group_key(const struct check_context *context, const struct met_error *found)
{
	const struct edge *edge = found->link_error->edge;
	const struct known_library *known = model_known_name(context->model, edge->name);
	const struct binary_file *root = found->use->load->root;

	if (wheel_copy(context, edge->name))
		return "wheels";
	if (model_named(context->model, edge->name)->count)
		return edge->name;
	if (known && (known->deb.count || known->wheel.count))
		return "NVIDIA";
	if (libraries_system_package(&context->facts->libraries, edge->name))
		return "system";
	return root->component ? root->component->name : root->site_packages ? file_title(root) : edge->name;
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
	return !model_known_name(context->model, name) && !model_named(context->model, name)->count;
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
		diagnostic.key = group_key(context, found);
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
