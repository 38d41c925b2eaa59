/* metadata-only and beyond-tables, and what a config alone can prove. */
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct version declared_cuda(const struct check_context *context)
{
	return version_cut(
		version_prefix(strings_variable(&context->model->inventory->image.config.env, "CUDA_VERSION")), 2);
}

static const struct finding_text metadata_only = {
	.title = "No layer was read",
	.message = "Only the manifest and config were read. GPU code, libraries and compat drivers were not checked.",
	.fix = "run the check without `--quick`.",
};

static const char *describe_doubt(const struct diagnostic *diagnostic)
{
	return diagnostic->certainty == CERTAIN ? "" : " It fails unless the application brings a CUDA of its own.";
}

static struct finding_text format_declared_too_new(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = textf(context, "%s needs a newer driver", describe_cuda(context, declared_cuda(context))),
		.message = textf(context,
				 "The image declares CUDA %s. This driver supports only CUDA %s, and this host has no "
				 "forward compatibility.%s",
				 version_string(declared_cuda(context)), version_string(context->host->driver_cuda),
				 describe_doubt(first)),
		.fix = describe_either(
			context, describe_driver(context, first->group),
			textf(context, "use an image with CUDA %u", context->host->driver_cuda.field[0])),
	};
}

static struct finding_text format_declared_dropped(const struct check_context *context, const struct diagnostic *first)
{
	const struct architecture *gpu = facts_architecture(context->facts, context->host->gpu.sm);

	return (struct finding_text){
		.title = textf(context, "%s has no code for sm_%u", describe_cuda(context, declared_cuda(context)),
			       gpu->sm),
		.message = textf(context, "The image declares CUDA %s, which cannot build for %s.%s",
				 version_string(declared_cuda(context)), gpu->name, describe_doubt(first)),
		.fix = textf(context, "use an image with CUDA %s or older.", version_string(gpu->last_toolkit)),
	};
}

/* Only NGC's framework images, which set CUDA_DRIVER_VERSION, are known to use the CUDA that they declare. */
static void check_declared_cuda(const struct check_context *context)
{
	const struct host *host = context->host;
	const struct architecture *gpu = facts_architecture(context->facts, host->gpu.sm);
	bool certain = strings_variable(&context->model->inventory->image.config.env, "CUDA_DRIVER_VERSION");
	enum certainty certainty = certain ? CERTAIN : NOT_READ;
	bool no_compat = !host->jetson && (host->wsl || (host->gpu.brand && !host->gpu.brand->forward_compatible));
	struct version cuda = declared_cuda(context);

	if (no_compat && !host->cuda_may_be_newer && cuda.field[0] > host->driver_cuda.field[0])
		diagnose(context, RULE_DRIVER_TOO_OLD, IMPACT_FATAL, format_declared_too_new, .certainty = certainty,
			 .cuda_error = CUDA_INSUFFICIENT_DRIVER);
	if (gpu && version_known(gpu->last_toolkit) && cuda.field[0] > gpu->last_toolkit.field[0])
		diagnose(context, RULE_NO_KERNEL_IMAGE, IMPACT_FATAL, format_declared_dropped, .certainty = certainty,
			 .cuda_error = CUDA_NO_KERNEL_IMAGE);
}

static const struct finding_text beyond_tables = {
	.title = "This host is newer than cudafit's tables",
	.message = "cudafit used CUDA's general rules: machine code runs within its GPU generation, and PTX runs on "
		   "any later GPU.",
	.fix = "update cudafit, or add the GPU or driver with `--facts DIR`.",
};

void check_metadata(const struct check_context *context)
{
	if (context->host->beyond_tables)
		diagnose(context, RULE_BEYOND_TABLES, IMPACT_INFO, .words = &beyond_tables);
	if (!context->model->inventory->image.metadata_only)
		return;
	diagnose(context, RULE_METADATA_ONLY, IMPACT_FATAL, .certainty = NOT_READ, .words = &metadata_only);
	check_declared_cuda(context);
}
