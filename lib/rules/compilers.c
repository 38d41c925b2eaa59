/* Compilers that run when the program does: compiler-mismatch, and their ptx-too-new. */
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static bool knows_gpu(const struct check_context *context, struct version cuda)
{
	const struct architecture *gpu = facts_architecture(context->facts, context->host->gpu.sm);

	return !gpu || !version_known(cuda) ||
	       (version_compare(cuda, gpu->first_toolkit) >= 0 &&
		(!version_known(gpu->last_toolkit) || version_compare(cuda, gpu->last_toolkit) <= 0));
}

static const char *describe_suitable_cuda(const struct check_context *context)
{
	const struct architecture *gpu = facts_architecture(context->facts, context->host->gpu.sm);
	unsigned major = context->setup->device.cuda.field[0];

	if (gpu && version_known(gpu->last_toolkit) && gpu->last_toolkit.field[0] < major)
		return textf(context, "CUDA %s", version_string(gpu->last_toolkit));
	if (gpu && gpu->first_toolkit.field[0] >= major)
		return textf(context, "CUDA %s or a later %u.x", version_string(gpu->first_toolkit),
			     gpu->first_toolkit.field[0]);
	return textf(context, "CUDA %u", major);
}

static struct finding_text format_assembler(const struct check_context *context, const struct diagnostic *first)
{
	const struct framework *framework = first->framework;
	const char *variable = framework->known->assembler_variable;
	struct finding_text text = {.message = textf(context, "%s compiles its kernels with this ptxas from CUDA %s, ",
						     framework->package->name,
						     version_string(first->file->binary->toolkit))};

	if (first->cuda_error) {
		text.message = textf(context, "%swhose output a CUDA %s driver cannot load.", text.message,
				     version_string(context->setup->device.cuda));
	} else {
		text.message = textf(context, "%swhich does not support sm_%u.", text.message, context->host->gpu.sm);
		text.error_text = textf(context, "ptxas fatal: Value 'sm_%u' is not defined for option 'gpu-name'",
					context->host->gpu.sm);
	}
	text.fix = textf(context, "install the ptxas of %s%s%s.", describe_suitable_cuda(context),
			 variable ? ", and put its path in " : "", variable ? variable : "");
	return text;
}

/* A package with several runs the oldest that knows the GPU. */
static const struct binary_file *assembler_of(const struct check_context *context, const struct framework *framework)
{
	const char *variable = framework->known->assembler_variable;
	const char *chosen = variable ? strings_variable(&context->graph->env, variable) : NULL;
	const struct binary_file *best =
		chosen ? model_file(context->model, inventory_find(context->model->inventory, chosen)) : NULL;

	if (best)
		return best;
	vec_each(item, &framework->assemblers) {
		const struct binary_file *file = *item;
		bool knows = knows_gpu(context, file->binary->toolkit),
		     best_knows = best && knows_gpu(context, best->binary->toolkit);

		if (!best ||
		    (knows && (!best_knows || version_compare(file->binary->toolkit, best->binary->toolkit) < 0)))
			best = file;
	}
	return best;
}

static void check_assembler(const struct check_context *context, const struct framework *framework)
{
	const struct binary_file *ptxas = framework->known->assembler ? assembler_of(context, framework) : NULL;
	struct diagnostic mismatch = {RULE_COMPILER_MISMATCH, IMPACT_DEGRADED, format_assembler,
				      SCOPE_PACKAGE,          ptxas,           .framework = framework};

	if (!ptxas)
		return;
	if (!knows_gpu(context, ptxas->binary->toolkit)) {
		diagnostic_add(context, mismatch);
	} else if (ptxas->binary->toolkit.field[0] > context->setup->device.cuda.field[0]) {
		mismatch.cuda_error = CUDA_INVALID_IMAGE;
		diagnostic_add(context, mismatch);
	}
}

static struct finding_text format_old_nvrtc(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = textf(context,
				 "This is NVRTC %s, which does not support sm_%u. Compiling a kernel for this GPU at "
				 "run time fails. Prebuilt kernels are not affected.",
				 version_string(first->file->cuda), context->host->gpu.sm),
		.error_text = "nvrtc: error: invalid value for --gpu-architecture (-arch)",
		.fix = textf(context, "use the NVRTC of %s.", describe_suitable_cuda(context)),
	};
}

static struct finding_text format_new_nvrtc(const struct check_context *context, const struct diagnostic *first)
{
	const struct binary_file *nvrtc = first->nvrtc;
	struct version driver = context->setup->device.cuda;
	bool by_conda = nvrtc->node->package && nvrtc->node->package->manager == PACKAGE_CONDA;

	return (struct finding_text){
		.message = textf(context, "This file compiles kernels to PTX at run time, with NVRTC %s (%s). %s%s",
				 version_string(nvrtc->cuda), nvrtc->path, describe_isa_limit(context),
				 first->file->has_kernels ? " Its prebuilt kernels are not affected." : ""),
		.fix = describe_either(context,
				       by_conda ? textf(context, "build the environment with `cuda-version=%s`",
							version_string(driver))
						: textf(context, "use the NVRTC of CUDA %s", version_string(driver)),
				       describe_driver(context, first->group)),
	};
}

static bool is_nvrtc(const struct binary_file *file)
{
	return file->known && file->known->compiler && file->version.count >= 2;
}

/* Minor-version compatibility does not cover PTX. A file with no kernels of its own can then do nothing. */
static void check_made_ptx(const struct check_context *context, const struct use *use)
{
	const struct binary_file *file = use->object->file;
	const struct toolkit *driver = facts_toolkit(context->facts, context->setup->device.cuda);
	unsigned error = module_load_error(context->facts, LOAD_PTX_TOO_NEW, BINARY_PTX, &context->setup->device);
	enum impact impact = file->has_kernels ? IMPACT_DEGRADED : IMPACT_FATAL;

	vec_each(edge, &use->object->edges) {
		const struct binary_file *nvrtc = edge->target ? edge->target->file : NULL;
		const struct toolkit *maker =
			nvrtc && is_nvrtc(nvrtc) ? facts_toolkit(context->facts, nvrtc->cuda) : NULL;

		if (maker && driver && version_compare(maker->isa, driver->isa) > 0 &&
		    !is_too_new_for_driver(context, file))
			diagnose(context, RULE_PTX_TOO_NEW, impact, format_new_nvrtc, SCOPE_USE, file, use,
				 driver_certainty(context), .nvrtc = nvrtc, .key = nvrtc->path, .cuda_error = error);
	}
}

static bool nvrtc_serves(const struct check_context *context, const struct binary_file *nvrtc,
			 const struct binary_file *user)
{
	const struct architecture *gpu = facts_architecture(context->facts, context->host->gpu.sm);

	return knows_gpu(context, nvrtc->cuda) ||
	       (user->picks_target && gpu && version_compare(nvrtc->cuda, gpu->first_toolkit) < 0);
}

static void check_nvrtc(const struct check_context *context)
{
	vec_each(load, &context->graph->loads) {
		vec_each(use, &(*load)->uses) {
			const struct binary_file *file = use->object->file;

			if (is_nvrtc(file) && !nvrtc_serves(context, file, (*load)->root))
				diagnose(context, RULE_COMPILER_MISMATCH, IMPACT_DEGRADED, format_old_nvrtc, SCOPE_USE,
					 file, (*load)->uses.items);
			if (file->makes_ptx)
				check_made_ptx(context, use);
		}
	}
}

void check_compilers(const struct check_context *context)
{
	check_nvrtc(context);
	vec_each(framework, &context->model->frameworks)
		check_assembler(context, framework);
}
