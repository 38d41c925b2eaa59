/* What the input holds, and what of it could be read: no-cuda, unreadable, no-config, entrypoint-not-found */
#include <string.h>

#include "rules/checks.h"
#include "rules/phrases.h"

static struct account tell_unread(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene, "Could not be read in full: %s.", (const char *)first->detail),
		.fix = first->unit ? "replace the file with a whole copy." : "run the check with the right to read it.",
	};
}

static struct account tell_past_limit(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.title = "Not all that it loads was followed",
		.message = say(scene, "The image is past cudafit's limit on %s.", scene->links->past_limit),
	};
}

static void add_unread(const struct scene *scene, struct causes *causes, struct cause cause)
{
	cause.rule = RULE_UNREADABLE;
	cause.severity = SEVERITY_UNKNOWN;
	cause.tell = tell_unread;
	cause.key = cause.detail;
	cause_add(scene, causes, cause);
}

/* Returns true if something that was not read could be CUDA software. */
static bool check_unread(const struct scene *scene, struct causes *causes, bool gpu_used)
{
	size_t before = causes->count;

	vec_each(file, &scene->stack->inventory->unread) {
		if (!stack_is_tooling_place(scene->stack, say(scene, "%s/", file->path)))
			add_unread(scene, causes, (struct cause){.path = file->path, .detail = file->reason});
	}
	vec_each(item, &scene->stack->units) {
		const struct unit *unit = *item;

		if (unit->binary->unread &&
		    (unit->binary->cpu == scene->stack->cpu || unit->binary->cpu != CPU_OTHER || scene->stack->is_lone))
			add_unread(scene, causes,
				   (struct cause){.unit = unit,
						  .detail = unit->binary->unread,
						  .bearing = gpu_used ? ON_FILE : ON_IMAGE});
	}
	if (scene->links->past_limit)
		cause_add(scene, causes, (struct cause){RULE_UNREADABLE, SEVERITY_UNKNOWN, tell_past_limit});
	return causes->count > before;
}

/* In rising order. */
enum evidence {
	NO_EVIDENCE,
	ONLY_NAMES, /* as in hwloc or an FFmpeg that came along with something else */
	GPU_USED,
};

static enum evidence evidence_of_use(const struct scene *scene)
{
	enum evidence found = NO_EVIDENCE;

	vec_each(item, &scene->stack->cuda_units) {
		const struct unit *unit = *item;

		if (unit->role == ROLE_TOOLING && !is_judged(scene, unit))
			continue;
		if (!unit->only_mentions || unit->site_packages || !unit->node->package)
			return GPU_USED;
		found = ONLY_NAMES;
	}
	vec_each(process, &scene->links->processes)
		vec_each(use, &(*process)->uses)
			if ((*process)->entry && use->object->unit->component)
				return GPU_USED;
	vec_each(framework, &scene->stack->frameworks)
		if (framework->known->uses_gpu)
			return GPU_USED;
	return scene->stack->inventory->engines.count ? GPU_USED : found;
}

bool uses_gpu(const struct scene *scene)
{
	return evidence_of_use(scene) != NO_EVIDENCE;
}

static const struct account only_names = {
	.title = "Perhaps no CUDA software",
	.message = "Nothing here holds device code or links to CUDA. Some packages can open the driver by "
		   "name, but the entrypoint loads none of them.",
	.fix = "if one of them is the GPU program, name it with `--entrypoint`; else copy that program into "
	       "the final stage.",
};

static struct account tell_no_cuda(const struct scene *scene, const struct cause *first, const struct group *group)
{
	bool tools = scene->stack->cuda_units.count || scene->stack->driver_copies.count;

	return (struct account){
		.title = "No CUDA software found",
		.message = say(scene, "Nothing here holds device code, links to CUDA or opens the driver%s.",
			       tools ? ", apart from tools, samples and stubs" : ""),
		.fix = "copy the GPU program into the final stage, or install the CUDA build of your package.",
	};
}

static const struct account no_config = {
	.title = "No image config",
	.message = "The environment and entrypoint are not known, so LD_LIBRARY_PATH and NVIDIA's variables "
		   "count as unset.",
	.fix = "give those that matter with `--env NAME=VALUE` and `--entrypoint`.",
};

static struct account tell_no_entrypoint(const struct scene *scene, const struct cause *first,
					 const struct group *group)
{
	return (struct account){
		.title = say(scene, "No %s in the image", scene->links->entry.missing),
		.message = "The container starts only if a volume supplies it, and what it loads was not judged.",
		.fix = "name the program that really runs with `--entrypoint`.",
	};
}

void check_contents(const struct scene *scene, struct causes *causes)
{
	enum evidence evidence = evidence_of_use(scene);
	bool unread = check_unread(scene, causes, evidence == GPU_USED);

	if (evidence == NO_EVIDENCE && !unread && !has_cpu_only_framework(scene->stack))
		cause_add(scene, causes, (struct cause){RULE_NO_CUDA, SEVERITY_FAIL, tell_no_cuda});
	if (evidence == ONLY_NAMES && !has_cpu_only_framework(scene->stack))
		cause_add(scene, causes, (struct cause){RULE_NO_CUDA, SEVERITY_WARN, .words = &only_names});
	if (scene->stack->is_root && !scene->stack->inventory->image.config.present)
		cause_add(scene, causes, (struct cause){RULE_NO_CONFIG, SEVERITY_NOTE, .words = &no_config});
	if (scene->links->entry.missing)
		cause_add(scene, causes, (struct cause){RULE_ENTRYPOINT_NOT_FOUND, SEVERITY_NOTE, tell_no_entrypoint});
}
