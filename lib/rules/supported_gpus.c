/* library-unsupported-gpu */
#include "rules/checks.h"
#include "rules/phrases.h"

static bool supports(const struct gpu_support *support, unsigned sm)
{
	return sm >= support->lowest && (!support->highest || sm <= support->highest);
}

static struct finding_text format_unsupported_gpu(const struct check_context *context, const struct diagnostic *first)
{
	const struct gpu_support *own = first->support, *rows = first->file->known->gpus.items;
	const char *title = file_title(first->file), *fix = NULL;
	unsigned sm = context->host->gpu.sm;

	for (size_t i = 0; i < first->file->known->gpus.count; i++) {
		if (supports(&rows[i], sm) && &rows[i] < own)
			fix = textf(context, "install a %s older than %s.", title, version_string(rows[i + 1].from));
		else if (supports(&rows[i], sm) && !fix)
			fix = textf(context, "install %s %s or newer.", title, version_string(rows[i].from));
	}
	return (struct finding_text){
		.message = textf(context, "%s %s supports %s sm_%u, but this GPU is sm_%u.", title,
				 version_string(version_cut(first->file->version, 3)),
				 sm < own->lowest ? "GPUs from" : "GPUs up to",
				 sm < own->lowest ? own->lowest : own->highest, sm),
		.fix = fix,
	};
}

/* Some libraries check the GPU themselves, and refuse one for which their PTX would load. */
static void check_supported_gpu(const struct check_context *context, const struct binary_file *file)
{
	const struct gpu_support *own = NULL;
	unsigned sm = context->host->gpu.sm;

	vec_each(support, &file->known->gpus)
		if (version_compare(support->from, file->version) <= 0)
			own = support;
	if (own && !supports(own, sm) && file->origin.build != ARM_TEGRA)
		diagnose(context, RULE_LIBRARY_UNSUPPORTED_GPU, IMPACT_FATAL, format_unsupported_gpu, SCOPE_FILE, file,
			 .support = own, .key = file->known->title);
}

void check_supported_gpus(const struct check_context *context)
{
	vec_each(file, &context->graph->candidates)
		if ((*file)->known && (*file)->known->gpus.count && !is_wrong_arm_build(context, *file))
			check_supported_gpu(context, *file);
}
