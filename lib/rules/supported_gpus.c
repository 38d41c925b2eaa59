/* library-unsupported-gpu */
#include "rules/checks.h"
#include "rules/phrases.h"

static bool supports(const struct gpu_support *support, unsigned sm)
{
	return sm >= support->lowest && (!support->highest || sm <= support->highest);
}

static struct account tell_unsupported_gpu(const struct scene *scene, const struct cause *first,
					   const struct group *group)
{
	const struct gpu_support *own = first->detail, *rows = first->unit->known->gpus.items;
	const char *title = unit_title(first->unit), *fix = NULL;
	unsigned sm = scene->host->gpu.sm;

	for (size_t i = 0; i < first->unit->known->gpus.count; i++) {
		if (supports(&rows[i], sm) && &rows[i] < own)
			fix = say(scene, "install a %s older than %s.", title, version_string(rows[i + 1].from));
		else if (supports(&rows[i], sm) && !fix)
			fix = say(scene, "install %s %s or newer.", title, version_string(rows[i].from));
	}
	return (struct account){
		.message = say(scene, "%s %s supports %s sm_%u, and this GPU is sm_%u.", title,
			       version_string(version_cut(first->unit->version, 3)),
			       sm < own->lowest ? "GPUs from" : "GPUs up to",
			       sm < own->lowest ? own->lowest : own->highest, sm),
		.fix = fix,
	};
}

/* Some libraries check the GPU themselves, and refuse one for which their PTX would load. */
static void check_supported_gpu(const struct scene *scene, struct causes *causes, const struct unit *unit)
{
	const struct gpu_support *own = NULL;
	unsigned sm = scene->host->gpu.sm;

	vec_each(support, &unit->known->gpus)
		if (version_compare(support->from, unit->version) <= 0)
			own = support;
	if (own && !supports(own, sm) && unit->origin.build != ARM_TEGRA)
		cause_add(scene, causes,
			  (struct cause){RULE_LIBRARY_UNSUPPORTED_GPU, SEVERITY_FAIL, tell_unsupported_gpu, ON_FILE,
					 unit, .detail = own, .key = unit->known->title});
}

void check_supported_gpus(const struct scene *scene, struct causes *causes)
{
	vec_each(unit, &scene->stack->cuda_units)
		if ((*unit)->known && (*unit)->known->gpus.count && is_judged(scene, *unit) &&
		    !is_wrong_arm_build(scene, *unit))
			check_supported_gpu(scene, causes, *unit);
}
