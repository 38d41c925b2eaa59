#include "rules/install.h"

#include <string.h>

#include "rules/phrases.h"

/* More than the toolkit has. */
enum {
	MOST_LIBRARIES = 64
};

/* One library to install. */
struct wish {
	const struct known_library *known;
	struct version cuda, soname, at_least;
};

/* What to install for all of them. */
struct order {
	struct strings wheels, condas, debs;
	const char *flavour;
	struct version cuda;
};

/* The package's name with its placeholders filled in; NULL if there is no such package for this version. */
static const char *package_name(const struct scene *scene, const struct wish *wish, const struct dated_names *names,
				struct version cuda)
{
	const struct dated_name *found = dated_names_find(names, wish->known->by_soname ? wish->soname : cuda);
	const char *const fields[][2] = {
		{"{xy}", say(scene, "%u-%u", cuda.field[0], cuda.field[1])},
		{"{x}", say(scene, "%u", cuda.field[0])},
		{"{so}", say(scene, "%u", wish->soname.field[0])},
	};
	const char *name = found ? found->name : NULL;

	array_each(field, fields) {
		const char *at = name ? strstr(name, (*field)[0]) : NULL;

		if (at)
			name = say(scene, "%.*s%s%s", (int)(at - name), name, (*field)[1], at + strlen((*field)[0]));
	}
	return name;
}

/* The image's own runtime if it is of the right major, else the CUDA that built the user. */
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

/* As one shell word, in the form that pip and conda share. */
static const char *pinned(const struct scene *scene, const struct wish *wish, const char *name)
{
	if (version_known(wish->at_least))
		name = say(scene, "%s>=%s", name, version_string(wish->at_least));
	else if (wish->known->by_soname && version_known(wish->soname))
		name = say(scene, "%s==%u.*", name, wish->soname.field[0]);
	return say_path(scene, name);
}

static const char *larger_flavour(const struct scene *scene, const char *left, const char *right)
{
	const char *larger = left ? left : right;

	vec_each(flavour, &scene->facts->libraries.flavours)
		if (string_equal(*flavour, left) || string_equal(*flavour, right))
			larger = *flavour;
	return larger;
}

/* From where the user itself came, as far as that has the library. */
static void add_to_order(const struct scene *scene, const struct unit *user, const struct wish *wish,
			 struct order *order)
{
	const struct known_library *known = wish->known;
	bool upgrade = version_known(wish->at_least), jetson = scene->host->jetson;
	const char *wheel = package_name(scene, wish, &known->wheel, wish->cuda);
	const char *conda = package_name(scene, wish, &known->conda, wish->cuda);
	const char *deb =
		package_name(scene, wish, &known->deb, upgrade && known->toolkit_version ? wish->at_least : wish->cuda);

	order->cuda = wish->cuda;
	if (conda && !jetson && user->node->package && user->node->package->manager == PACKAGE_CONDA) {
		strings_add(scene->arena, &order->condas, pinned(scene, wish, conda));
	} else if (wheel && !jetson && (user->finds_wheels || !deb)) {
		strings_add(scene->arena, &order->wheels, pinned(scene, wish, wheel));
	} else if (deb) {
		strings_add(scene->arena, &order->debs, deb);
		order->flavour = upgrade || jetson ? NULL : larger_flavour(scene, order->flavour, known->flavour);
	}
}

static const char *say_order(const struct scene *scene, const struct unit *user, const struct order *order)
{
	struct arena *arena = scene->arena;
	struct strings steps = {0};

	if (order->condas.count)
		vec_push(arena, &steps,
			 say(scene, "run `conda install -y -p %s -c conda-forge %s cuda-version=%u`",
			     say_path(scene, user->node->package->root), strings_join(arena, &order->condas, " "),
			     order->cuda.field[0]));
	if (order->wheels.count)
		vec_push(arena, &steps, say(scene, "run `pip install %s`", strings_join(arena, &order->wheels, " ")));
	if (order->debs.count)
		vec_push(arena, &steps,
			 say(scene, "run `apt-get install -y %s` from NVIDIA's repository",
			     strings_join(arena, &order->debs, " ")));
	if (!order->flavour || steps.count > 1)
		return steps.count ? strings_join(arena, &steps, " and ") : NULL;
	return say(scene, "%s, or base the final stage on the \"%s\" flavour of nvidia/cuda %u.%u",
		   strings_join(arena, &steps, ""), order->flavour, order->cuda.field[0], order->cuda.field[1]);
}

const char *say_install(const struct scene *scene, const struct unit *user, const struct strings *sonames,
			struct version at_least)
{
	struct order order = {0};

	for (size_t i = 0; i < sonames->count && i < MOST_LIBRARIES; i++) {
		const char *soname = sonames->items[i];
		struct wish wish = {stack_known_name(scene->stack, soname), .soname = soname_version(soname),
				    .at_least = at_least};

		if (!wish.known)
			continue;
		wish.cuda = cuda_to_install(scene, user, wish.known, soname);
		if (version_known(wish.cuda))
			add_to_order(scene, user, &wish, &order);
	}
	return say_order(scene, user, &order);
}
