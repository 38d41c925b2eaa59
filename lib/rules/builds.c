#include "rules/builds.h"

#include "rules/phrases.h"

enum {
	COMMANDS_SHOWN = 3
};

/* "CUDA 12.8 or newer", "CUDA 12.9 or older"; NULL if the file's own toolkit can build for the GPU. */
static const char *toolkit_needed(const struct check_context *context, const struct binary_file *file)
{
	const struct architecture *gpu = facts_architecture(context->facts, context->host->gpu.sm);

	if (gpu && version_known(gpu->last_toolkit) && version_compare(file->cuda, gpu->last_toolkit) > 0)
		return textf(context, "CUDA %s or older", version_string(gpu->last_toolkit));
	if (gpu && version_compare(file->cuda, gpu->first_toolkit) < 0)
		return textf(context, "CUDA %s or newer", version_string(gpu->first_toolkit));
	return NULL;
}

static const char *describe_rebuild(const struct check_context *context, const struct binary_file *file)
{
	const char *toolkit = toolkit_needed(context, file);

	return textf(context, "rebuild with %s%s%s", describe_gencode(context), toolkit ? " and " : "",
		     toolkit ? toolkit : "");
}

static bool suits(const struct package_build *build, const struct host *host)
{
	return build->lowest <= host->gpu.sm && host->gpu.sm <= build->highest &&
	       build->cuda.field[0] <= host->driver_cuda.field[0];
}

const struct package_build *suitable_build(const struct check_context *context, const struct package *package,
					   const struct known_package *known)
{
	const struct package_build *best = NULL;

	vec_each(build, &known->builds)
		if (package->manager == PACKAGE_WHEEL && context->host->cpu == CPU_AMD64 && suits(build, context->host))
			best = build;
	return best;
}

/* NULL also where the installed build is one that suits the host, since another would be no better. */
static const struct package_build *published_build(const struct check_context *context, const struct binary_file *file)
{
	const struct package_build *installed = NULL;

	if (!file || !file->known_package)
		return NULL;
	vec_each(build, &file->known_package->builds)
		if (build->cuda.field[0] == file->cuda.field[0] &&
		    (!installed || version_compare(build->cuda, file->cuda) <= 0))
			installed = build;
	return installed && suits(installed, context->host)
		       ? NULL
		       : suitable_build(context, file->node->package, file->known_package);
}

const char *describe_published_builds(const struct check_context *context, const struct diagnostic_group *group)
{
	struct strings commands = {0};

	vec_each(diagnostic, &group->diagnostics) {
		const struct package_build *build = published_build(context, (*diagnostic)->file);

		if (build)
			strings_add(context->arena, &commands, textf(context, "`%s`", build->install));
	}
	return commands.count
		       ? textf(context, "install with %s instead", describe_list(context, &commands, COMMANDS_SHOWN))
		       : NULL;
}

const char *describe_other_build(const struct check_context *context, const struct diagnostic_group *group)
{
	const struct binary_file *file = group->diagnostics.items[0]->file;
	const char *published = describe_published_builds(context, group), *toolkit = toolkit_needed(context, file);
	unsigned sm = context->host->gpu.sm;

	if (published)
		return published;
	if (file->nvidia && toolkit)
		return textf(context, "use the libraries of %s", toolkit);
	if (file->nvidia)
		return textf(context, "use a release of %s that supports sm_%u", file_title(file), sm);
	if (!file->node->package)
		return describe_rebuild(context, file);
	return textf(context, "install a build of %s that covers sm_%u, or %s", file->node->package->name, sm,
		     describe_rebuild(context, file));
}
