#include "rules/builds.h"

#include "rules/phrases.h"

enum {
	COMMANDS_SHOWN = 3
};

/* "CUDA 12.8 or newer", "CUDA 12.9 or older"; NULL if the unit's own toolkit can build for the GPU. */
static const char *toolkit_needed(const struct scene *scene, const struct unit *unit)
{
	const struct architecture *gpu = facts_architecture(scene->facts, scene->host->gpu.sm);

	if (gpu && version_known(gpu->last_toolkit) && version_compare(unit->cuda, gpu->last_toolkit) > 0)
		return say(scene, "CUDA %s or older", version_string(gpu->last_toolkit));
	if (gpu && version_compare(unit->cuda, gpu->first_toolkit) < 0)
		return say(scene, "CUDA %s or newer", version_string(gpu->first_toolkit));
	return NULL;
}

static const char *say_rebuild(const struct scene *scene, const struct unit *unit)
{
	const char *toolkit = toolkit_needed(scene, unit);

	return say(scene, "rebuild with %s%s%s", say_gencode(scene), toolkit ? " and " : "", toolkit ? toolkit : "");
}

static bool suits(const struct package_build *build, const struct host *host)
{
	return build->lowest <= host->gpu.sm && host->gpu.sm <= build->highest &&
	       build->cuda.field[0] <= host->driver_cuda.field[0];
}

const struct package_build *suitable_build(const struct scene *scene, const struct package *package,
					   const struct known_package *known)
{
	const struct package_build *best = NULL;

	vec_each(build, &known->builds)
		if (package->manager == PACKAGE_WHEEL && scene->host->cpu == CPU_AMD64 && suits(build, scene->host))
			best = build;
	return best;
}

/* NULL also where the installed build is one that suits the host, since another would be no better. */
static const struct package_build *published_build(const struct scene *scene, const struct unit *unit)
{
	const struct package_build *installed = NULL;

	if (!unit || !unit->known_package)
		return NULL;
	vec_each(build, &unit->known_package->builds)
		if (build->cuda.field[0] == unit->cuda.field[0] &&
		    (!installed || version_compare(build->cuda, unit->cuda) <= 0))
			installed = build;
	return installed && suits(installed, scene->host)
		       ? NULL
		       : suitable_build(scene, unit->node->package, unit->known_package);
}

const char *say_published_builds(const struct scene *scene, const struct group *group)
{
	struct strings commands = {0};

	vec_each(cause, &group->causes) {
		const struct package_build *build = published_build(scene, (*cause)->unit);

		if (build)
			strings_add(scene->arena, &commands, say(scene, "`%s`", build->install));
	}
	return commands.count ? say(scene, "install with %s instead", say_list(scene, &commands, COMMANDS_SHOWN))
			      : NULL;
}

const char *say_other_build(const struct scene *scene, const struct group *group)
{
	const struct unit *unit = group->causes.items[0]->unit;
	const char *published = say_published_builds(scene, group), *toolkit = toolkit_needed(scene, unit);
	unsigned sm = scene->host->gpu.sm;

	if (published)
		return published;
	if (unit->nvidia && toolkit)
		return say(scene, "use the libraries of %s", toolkit);
	if (unit->nvidia)
		return say(scene, "use a release of %s that supports sm_%u", unit_title(unit), sm);
	if (!unit->node->package)
		return say_rebuild(scene, unit);
	return say(scene, "install a build of %s that covers sm_%u, or %s", unit->node->package->name, sm,
		   say_rebuild(scene, unit));
}
