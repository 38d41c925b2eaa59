#include "rules/remedies.h"

#include <string.h>

#include "base/path.h"
#include "rules/phrases.h"

/* From this major on, the toolkit's wheels have no -cuNN in their names. */
enum {
	PLAIN_WHEEL_NAMES = 13
};

const char *say_library_path(const struct scene *scene, const char *folder)
{
	const char *current = strings_variable(&scene->links->options.env, "LD_LIBRARY_PATH");

	return say(scene, "`ENV LD_LIBRARY_PATH=%s%s`", say_path(scene, folder),
		   current && *current ? ":$LD_LIBRARY_PATH" : "");
}

static const char *fill_in(const struct scene *scene, const char *pattern, struct version cuda, const char *soname)
{
	const char *const fields[][2] = {
		{"{xy}", say(scene, "%u-%u", cuda.field[0], cuda.field[1])},
		{"{x}", say(scene, "%u", cuda.field[0])},
		{"{cu}", cuda.field[0] < PLAIN_WHEEL_NAMES ? say(scene, "-cu%u", cuda.field[0]) : ""},
		{"{so}", say(scene, "%u", soname_version(soname).field[0])},
	};
	auto_text struct text out = {0};

	while (*pattern) {
		size_t field = 0;

		while (field < ARRAY_LENGTH(fields) && !string_starts(pattern, fields[field][0]))
			field++;
		if (field < ARRAY_LENGTH(fields))
			text_add(&out, fields[field][1]);
		else
			text_append(&out, pattern, 1);
		pattern += field < ARRAY_LENGTH(fields) ? strlen(fields[field][0]) : 1;
	}
	return arena_string(scene->arena, text_string(&out));
}

/* The CUDA release to install from: the image's own runtime if it is of the right major, else the one that built the
 * user. */
static struct version cuda_to_install(const struct scene *scene, const struct unit *user,
				      const struct known_library *known, const char *soname)
{
	struct version cuda = library_cuda(known, soname);

	if (!version_known(cuda) || user->cuda.field[0] == cuda.field[0])
		cuda = user->cuda;
	vec_each(unit, &scene->stack->cuda_units)
		if (unit_is_runtime(*unit) && (*unit)->version.count > 2 &&
		    (!version_known(cuda) || (*unit)->cuda.field[0] == cuda.field[0]))
			return (*unit)->cuda;
	return cuda;
}

/* cuDNN's packages carry its major in their names, and its wheels must be pinned to it. */
static const char *wheel_pin(const struct scene *scene, const struct known_library *known, const char *soname)
{
	struct version number = soname_version(soname);

	return version_known(number) && known->deb && strstr(known->deb, "{so}") ? say(scene, "==%u.*", number.field[0])
										 : "";
}

/* What to install for some of NVIDIA's libraries. */
struct order {
	struct strings wheels, debs;
	const char *flavour;
	struct version cuda;
};

/* Each flavour of nvidia/cuda holds those before it. */
static const char *larger_flavour(const char *left, const char *right)
{
	static const char *const flavours[] = {"base", "runtime", "cudnn-runtime", "devel"};
	const char *larger = left ? left : right;

	array_each(flavour, flavours)
		if (string_equal(*flavour, left) || string_equal(*flavour, right))
			larger = *flavour;
	return larger;
}

static void add_to_order(const struct scene *scene, const struct unit *user, const char *soname,
			 struct version at_least, struct order *order)
{
	const struct known_library *known = stack_known_name(scene->stack, soname);
	struct version cuda = known ? cuda_to_install(scene, user, known, soname) : (struct version){0};

	bool upgrade = version_known(at_least);

	if (!known || !version_known(cuda))
		return;
	if (known->wheel && !scene->host->jetson && (user->finds_wheels || !known->deb)) {
		const char *pin =
			upgrade ? say(scene, ">=%s", version_string(at_least)) : wheel_pin(scene, known, soname);

		strings_add(scene->arena, &order->wheels,
			    say_path(scene, say(scene, "%s%s", fill_in(scene, known->wheel, cuda, soname), pin)));
	} else if (known->deb) {
		/* cuDNN 8's package had no CUDA major in its name. */
		const char *pattern =
			string_starts(soname, "libcudnn") && string_ends(soname, ".8") ? "libcudnn8" : known->deb;

		strings_add(scene->arena, &order->debs,
			    fill_in(scene, pattern, upgrade && known->toolkit_version ? at_least : cuda, soname));
		order->flavour = upgrade || scene->host->jetson ? NULL : larger_flavour(order->flavour, known->flavour);
		order->cuda = cuda;
	}
}

const char *say_install(const struct scene *scene, const struct unit *user, const struct strings *sonames,
			struct version at_least)
{
	struct order order = {0};
	struct strings steps = {0};

	vec_each(soname, sonames)
		add_to_order(scene, user, *soname, at_least, &order);
	if (order.wheels.count)
		vec_push(scene->arena, &steps,
			 say(scene, "run `pip install %s`", strings_join(scene->arena, &order.wheels, " ")));
	if (order.debs.count)
		vec_push(scene->arena, &steps,
			 say(scene, "run `apt-get install -y %s` from NVIDIA's repository",
			     strings_join(scene->arena, &order.debs, " ")));
	if (!order.flavour || order.wheels.count)
		return steps.count ? strings_join(scene->arena, &steps, " and ") : NULL;
	return say(scene, "%s, or base the final stage on the \"%s\" flavour of nvidia/cuda %u.%u", steps.items[0],
		   order.flavour, order.cuda.field[0], order.cuda.field[1]);
}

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

static const char *say_how_to_get(const struct scene *scene, const struct cause *cause, const struct strings *names)
{
	const struct unit *root = cause->process->root, *present = other_number(scene, names->items[0]);
	const struct unit *user = version_known(root->cuda) || !version_known(cause->unit->cuda) ? root : cause->unit;
	const char *nvidia = say_install(scene, user, names, (struct version){0});
	const char *package = libraries_system_package(&scene->facts->libraries, names->items[0]);
	bool other_major = present && version_known(present->cuda) && present->cuda.field[0] != user->cuda.field[0];

	if (nvidia)
		return say_either(scene,
				  other_major ? say(scene, "use a build of %s for CUDA %u", unit_title(user),
						    present->cuda.field[0])
					      : NULL,
				  nvidia);
	if (package)
		return say(scene, "run `apt-get install -y %s` in the final stage.", package);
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
	if (scene->host->jetson && known && known->jetpack && version_known(scene->stack->l4t) &&
	    scene->stack->l4t.field[0] < scene->host->l4t.field[0])
		found.reason = say(scene, "%s Up to JetPack 4 the host mounted CUDA; this one does not.", found.reason);
	return found;
}
