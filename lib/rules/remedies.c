#include "rules/remedies.h"

#include <string.h>

#include "base/path.h"
#include "rules/install.h"
#include "rules/phrases.h"

/* A copy of the same library with another number, which tells of a build for another CUDA; or NULL. */
static const struct unit *other_number(const struct scene *scene, const char *name)
{
	const char *stem = library_stem(scene->arena, name);

	vec_each(item, &scene->stack->cuda_units) {
		const struct unit *unit = *item;

		if (unit->nvidia && !unit->foreign && unit->role != ROLE_TOOLING && unit->binary->soname &&
		    string_equal(unit->stem, stem))
			return unit;
	}
	return NULL;
}

static struct strings system_packages(const struct scene *scene, const struct strings *names)
{
	struct strings packages = {0};

	vec_each(name, names) {
		const char *package = libraries_system_package(&scene->facts->libraries, *name);

		if (package)
			strings_add(scene->arena, &packages, package);
	}
	return packages;
}

static const char *say_how_to_get(const struct scene *scene, const struct cause *cause, const struct strings *names)
{
	const struct unit *root = cause->process->root, *present = other_number(scene, names->items[0]);
	const struct unit *user = version_known(root->cuda) || !version_known(cause->unit->cuda) ? root : cause->unit;
	const char *nvidia = say_install(scene, user, names, (struct version){0});
	struct strings packages = system_packages(scene, names);
	bool other_major = present && version_known(present->cuda) && present->cuda.field[0] != user->cuda.field[0];

	if (nvidia)
		return say_either(scene,
				  other_major ? say(scene, "use a build of %s for CUDA %u", unit_title(user),
						    present->cuda.field[0])
					      : NULL,
				  nvidia);
	if (packages.count)
		return say(scene, "run `apt-get install -y %s` in the final stage.",
			   strings_join(scene->arena, &packages, " "));
	return say(scene,
		   "install the package that has %s%s in the final stage, or copy it there from the build stage.",
		   names->items[0], names->count > 1 ? " and the rest" : "");
}

static unsigned layer_number(uint32_t index)
{
	return (unsigned)index + 1;
}

/* " in layer 3"; nothing for a folder or a flat tar. */
static const char *say_layer(const struct scene *scene, const struct node *node)
{
	return scene->stack->inventory->image.layers.count ? say(scene, " in layer %u", layer_number(node->layer)) : "";
}

static bool is_searched(const struct scene *scene, const struct cause *cause, const struct node *folder)
{
	const struct fault *fault = cause->detail;
	struct strings folders = search_folders(scene->arena, &scene->links->search, &fault->object->requester);

	vec_each(path, &folders)
		if (inventory_find(scene->stack->inventory, *path) == folder)
			return true;
	return false;
}

static bool diagnose_links(const struct scene *scene, const char *name, struct remedy *out)
{
	vec_each(file, &scene->stack->inventory->libraries) {
		if (file->node->type != ENTRY_SYMLINK || !string_equal(file->node->name, name) ||
		    node_follow(file->node))
			continue;
		const char *folder = say_path(scene, path_folder(scene->arena, file->path));

		out->reason = say(scene, "The link %s was copied%s without its target %s, and dangles.", file->path,
				  say_layer(scene, file->node), file->node->link);
		out->fix = say(scene, "copy the target too: `COPY --from=BUILD_STAGE %s/%s* %s/`.", folder,
			       say_path(scene, name), folder);
		return true;
	}
	return false;
}

static bool diagnose_deletion(const struct scene *scene, const char *name, struct remedy *out)
{
	vec_each(file, &scene->stack->inventory->deleted) {
		const char *rest = string_after(path_name(file->path), name);

		if (!rest || (*rest && *rest != '.'))
			continue;
		out->reason = say(scene, "%s came in layer %u, and was deleted in layer %u.", file->path,
				  layer_number(file->added_in), layer_number(file->deleted_in));
		out->fix = say(scene, "keep it out of the clean-up in layer %u.", layer_number(file->deleted_in));
		return true;
	}
	return false;
}

static bool diagnose_copies(const struct scene *scene, const struct cause *cause, const char *name, struct remedy *out)
{
	vec_each(item, stack_named(scene->stack, name)) {
		const struct unit *copy = *item;
		const char *folder = path_folder(scene->arena, copy->path),
			   *add_path = say(scene, "add %s", say_library_path(scene, folder));

		if (copy->binary->cpu != scene->stack->cpu || copy->role == ROLE_TOOLING)
			continue;
		if (node_child(copy->node->parent, name)) {
			out->reason = say(scene, "It is in %s, where the loader does not look.", folder);
			out->fix = say(scene, "%s.", add_path);
			return true;
		}
		out->reason = say(scene, "%s was copied%s without its soname link.", copy->path,
				  say_layer(scene, copy->node));
		out->fix = say(scene, "make the link with `RUN ln -s %s %s`%s.", say_path(scene, copy->node->name),
			       say_path(scene, path_join(scene->arena, folder, name)),
			       is_searched(scene, cause, copy->node->parent) ? "" : say(scene, ", and %s", add_path));
		return true;
	}
	return false;
}

/* False if the image shows no trace of the library. */
static bool diagnose_traces(const struct scene *scene, const struct cause *cause, const char *name, struct remedy *out)
{
	return diagnose_deletion(scene, name, out) || diagnose_links(scene, name, out) ||
	       diagnose_copies(scene, cause, name, out);
}

struct remedy diagnose_missing(const struct scene *scene, const struct cause *cause, const struct strings *names)
{
	const struct edge *edge = ((const struct fault *)cause->detail)->edge;
	const struct known_library *known = stack_known_name(scene->stack, edge->name);
	const struct unit *present = other_number(scene, edge->name);
	struct remedy found = {"", say_how_to_get(scene, cause, names)};

	if (edge->choice.kind == CHOICE_BROKEN)
		found.reason = say(scene, " %s is empty or not a library.", edge->choice.path);
	else if (diagnose_traces(scene, cause, edge->name, &found))
		return (struct remedy){say(scene, " %s", found.reason), found.fix};
	else if (present)
		found.reason =
			say(scene, " The image has only %s%s.", present->binary->soname,
			    version_known(present->cuda) ? say(scene, ", of CUDA %u", present->cuda.field[0]) : "");
	if (scene->host->jetson && known && known->jetpack != JETPACK_NONE && version_known(scene->stack->l4t) &&
	    scene->stack->l4t.field[0] < scene->host->l4t.field[0])
		found.reason = say(scene, "%s Up to JetPack 4 the host mounted CUDA; this one does not.", found.reason);
	return found;
}
