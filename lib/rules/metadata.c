/* metadata-only and beyond-tables, and what a config alone can prove. */
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct version declared_cuda(const struct scene *scene)
{
	return version_cut(version_prefix(strings_variable(&scene->stack->inventory->image.config.env, "CUDA_VERSION")),
			   2);
}

static const struct account metadata_only = {
	.title = "No layer was read",
	.message = "Only the manifest and config were judged. Device code, libraries and compat drivers were "
		   "not seen.",
	.fix = "run the check without `--quick`.",
};

static const char *certainty(const struct cause *cause)
{
	return cause->severity == SEVERITY_FAIL ? "" : " It fails unless the application brings a CUDA of its own.";
}

static struct account tell_declared_too_new(const struct scene *scene, const struct cause *first,
					    const struct group *group)
{
	return (struct account){
		.title = say(scene, "%s needs a newer driver", say_cuda(scene, declared_cuda(scene))),
		.message = say(scene,
			       "The image declares CUDA %s. This driver is for CUDA %s, and this host has no forward "
			       "compatibility.%s",
			       version_string(declared_cuda(scene)), version_string(scene->host->driver_cuda),
			       certainty(first)),
		.fix = say_either(scene, say_driver(scene, group),
				  say(scene, "use an image with CUDA %u", scene->host->driver_cuda.field[0])),
	};
}

static struct account tell_declared_dropped(const struct scene *scene, const struct cause *first,
					    const struct group *group)
{
	const struct architecture *gpu = first->detail;

	return (struct account){
		.title = say(scene, "%s has no code for sm_%u", say_cuda(scene, declared_cuda(scene)), gpu->sm),
		.message = say(scene, "The image declares CUDA %s, which cannot build for %s.%s",
			       version_string(declared_cuda(scene)), gpu->name, certainty(first)),
		.fix = say(scene, "use an image with CUDA %s or older.", version_string(gpu->last_toolkit)),
	};
}

/* Only NGC's framework images, which set CUDA_DRIVER_VERSION, are known to use the CUDA that they declare. */
static void check_declared_cuda(const struct scene *scene, struct causes *causes)
{
	const struct host *host = scene->host;
	const struct architecture *gpu = facts_architecture(scene->facts, host->gpu.sm);
	bool certain = strings_variable(&scene->stack->inventory->image.config.env, "CUDA_DRIVER_VERSION");
	enum severity severity = certain ? SEVERITY_FAIL : SEVERITY_UNKNOWN;
	bool no_compat = !host->jetson && (host->wsl || (host->gpu.brand && !host->gpu.brand->forward_compatible));
	struct version cuda = declared_cuda(scene);

	if (no_compat && !host->cuda_may_be_newer && cuda.field[0] > host->driver_cuda.field[0])
		cause_add(scene, causes,
			  (struct cause){RULE_DRIVER_TOO_OLD, severity, tell_declared_too_new,
					 .cuda_error = CUDA_INSUFFICIENT_DRIVER});
	if (gpu && version_known(gpu->last_toolkit) && cuda.field[0] > gpu->last_toolkit.field[0])
		cause_add(scene, causes,
			  (struct cause){RULE_NO_KERNEL_IMAGE, severity, tell_declared_dropped, .detail = gpu,
					 .cuda_error = CUDA_NO_KERNEL_IMAGE});
}

static const struct account beyond_tables = {
	.title = "This host is newer than cudafit's tables",
	.message = "It was judged by the general rules: machine code runs within its generation, and PTX on "
		   "anything later.",
	.fix = "update cudafit, or add the GPU or driver with `--facts DIR`.",
};

void check_metadata(const struct scene *scene, struct causes *causes)
{
	if (scene->host->beyond_tables)
		cause_add(scene, causes, (struct cause){RULE_BEYOND_TABLES, SEVERITY_NOTE, .words = &beyond_tables});
	if (!scene->stack->inventory->image.metadata_only)
		return;
	cause_add(scene, causes, (struct cause){RULE_METADATA_ONLY, SEVERITY_UNKNOWN, .words = &metadata_only});
	check_declared_cuda(scene, causes);
}
