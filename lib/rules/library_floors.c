/* A library that is older than its framework asks for: library-too-old. */
#include <fnmatch.h>

#include "base/path.h"
#include "base/specifier.h"
#include "rules/checks.h"
#include "rules/installers.h"
#include "rules/phrases.h"

static struct finding_text format_too_old(const struct check_context *context, const struct diagnostic *first)
{
	const struct binary_file *root = first->use->load->root, *file = first->file;
	const char *title = file_title(file),
		   *wanted =
			   describe_path(context, textf(context, "%s%s", first->floor->name, first->floor->specifier));

	return (struct finding_text){
		.message =
			textf(context,
			      "%s asks for %s %s or newer, and refuses an older one. The loader picks %s, version %s.",
			      file_title(root), title, version_string(specifier_floor(first->floor->specifier)),
			      describe_winner(context, first->use->object->via),
			      version_string(version_cut(file->version, 3))),
		.fix = textf(context, "run %s%s.", pip_install_command(context, root->site_packages, wanted),
			     file->site_packages ? ""
						 : textf(context, ", and take %s off the library path",
							 path_folder(context->arena, file->path))),
	};
}

/* A framework may be several wheels, of which any one states the floor. */
static void check_floor(const struct check_context *context, const struct use *use)
{
	const struct binary_file *root = use->load->root, *file = use->object->file;

	vec_each(framework, &context->model->frameworks) {
		if (!string_equal(framework->known->title, root->known_package->title) ||
		    !string_equal(framework->package->root, root->site_packages))
			continue;
		vec_each(dependency, &framework->package->dependencies) {
			struct version floor = fnmatch(file->known->floor_from, dependency->name, 0) == 0
						       ? specifier_floor(dependency->specifier)
						       : (struct version){0};

			if (floor.count == 2 && floor.field[0] == file->version.field[0] &&
			    floor.field[1] > file->version.field[1])
				diagnose(context, RULE_LIBRARY_TOO_OLD, IMPACT_FATAL, format_too_old, SCOPE_USE, file,
					 use, POSSIBLE, .floor = dependency, .key = root->known_package->title);
		}
	}
}

void check_version_floors(const struct check_context *context)
{
	vec_each(load, &context->graph->frameworks)
		vec_each(use, &(*load)->uses) {
			const struct binary_file *root = (*load)->root, *file = use->object->file;

			if (root->site_packages && root->known_package && root->known_package->title &&
			    use->object->via && file->known && file->known->floor_from && file->version.count >= 2)
				check_floor(context, use);
		}
}
