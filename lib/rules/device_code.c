/* no-kernel-image, partial-coverage, ptx-too-new, ptx-jit, jit-disabled, fatbin-compression, desktop-code-on-jetson */
#include <inttypes.h>

#include "device/coverage.h"
#include "facts/cuda_errors.h"
#include "rules/builds.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct coverage coverage_in(const struct scene *scene, const struct unit *unit)
{
	return coverage_of(scene->facts, unit->binary, &scene->start->device);
}

static const char *say_others(const struct scene *scene, const struct group *group)
{
	return group->titles < 2 ? "" : say(scene, " Affected: %s.", say_titles(scene, group));
}

static const char *say_isa(const struct scene *scene, struct version isa)
{
	const struct toolkit *toolkit = facts_toolkit_for_isa(scene->facts, isa);

	return say(scene, "PTX %s (%s)", version_string(isa),
		   toolkit ? say(scene, "CUDA %s", version_string(toolkit->cuda))
			   : "newer than any CUDA in the tables");
}

static struct account tell_no_code(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const char *targets = portable_targets(scene->arena, first->unit->binary);
	unsigned sm = scene->host->gpu.sm;

	if (scene->start->device.force_jit)
		return (struct account){
			.message = say(scene,
				       "CUDA_FORCE_PTX_JIT makes the driver ignore machine code, and there is no PTX "
				       "for sm_%u.%s",
				       sm, say_others(scene, group)),
			.fix = "unset CUDA_FORCE_PTX_JIT and CUDA_FORCE_JIT.",
		};
	return (struct account){
		.message = say(scene, "No code that runs on sm_%u. It has %s.%s", sm,
			       *targets ? targets : "only input for a linker", say_others(scene, group)),
		.fix = say_either(scene, say_other_build(scene, group)),
	};
}

static struct account tell_ptx_too_new(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct coverage coverage = coverage_in(scene, first->unit);
	bool forced = scene->start->device.force_jit;

	return (struct account){
		.message = say(scene, "%s %s. %s%s%s",
			       forced ? "CUDA_FORCE_PTX_JIT makes the driver use"
				      : say(scene, "No machine code for sm_%u, only", scene->host->gpu.sm),
			       say_isa(scene, coverage.picked[LOAD_PTX_TOO_NEW]->isa), say_isa_limit(scene),
			       say_others(scene, group), say_loose_requirement(scene)),
		.fix = say_either(scene, forced ? "unset CUDA_FORCE_PTX_JIT" : say_other_build(scene, group),
				  say_driver(scene, group)),
	};
}

static struct account tell_jit_disabled(const struct scene *scene, const struct cause *first, const struct group *group)
{
	bool by_variable = first->cuda_error == CUDA_JIT_DISABLED;

	return (struct account){
		.message = say(scene, "No machine code for sm_%u, only PTX, and %s.%s", scene->host->gpu.sm,
			       by_variable ? "CUDA_DISABLE_PTX_JIT forbids compiling it"
					   : "the image's compat driver has no libnvidia-ptxjitcompiler beside it",
			       say_others(scene, group)),
		.fix = say_either(scene,
				  by_variable ? "unset CUDA_DISABLE_PTX_JIT and CUDA_DISABLE_JIT"
					      : "copy the whole compat folder",
				  say_other_build(scene, group)),
	};
}

static struct account tell_compression(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct milestones *milestones = &scene->facts->libraries.milestones;
	const struct toolkit *unpacker = facts_toolkit(scene->facts, milestones->unpacks_zstd);
	bool own = !first->unit->nvidia && !first->unit->node->package;

	return (struct account){
		.message =
			say(scene,
			    "Its code for sm_%u is compressed with zstd, which drivers unpack from CUDA %s (%u) on.%s",
			    scene->host->gpu.sm, version_string(milestones->unpacks_zstd),
			    unpacker ? unpacker->driver.field[0] : 0, say_others(scene, group)),
		.fix = say_either(scene,
				  own ? "rebuild with `--compress-mode=none`"
				      : say(scene, "install a build made with a CUDA older than %s",
					    version_string(milestones->writes_zstd)),
				  say_driver(scene, group)),
	};
}

static struct account tell_jit(const struct scene *scene, const struct cause *first, const struct group *group)
{
	bool forced = scene->start->device.force_jit;

	return (struct account){
		.message = say(scene, "%s, so the driver compiles PTX at each cold start, which can take minutes.%s",
			       forced ? "CUDA_FORCE_PTX_JIT is set"
				      : say(scene, "No machine code for sm_%u", scene->host->gpu.sm),
			       say_others(scene, group)),
		.fix = say_either(scene, forced ? "unset CUDA_FORCE_PTX_JIT" : say_other_build(scene, group),
				  first->severity == SEVERITY_FAIL ? NULL : "keep `~/.nv/ComputeCache` on a volume"),
	};
}

static struct account tell_partial(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct coverage coverage = coverage_in(scene, first->unit);
	uint64_t failing = coverage.portable - coverage_loading(&coverage);
	unsigned sm = scene->host->gpu.sm;
	const char *what;

	if (failing)
		what = say(scene, "%" PRIu64 " of its %" PRIu64 " modules cannot load on sm_%u.", failing,
			   coverage.portable, sm);
	else if (coverage.specialised_too_new)
		what = say(scene, "Some of its modules have only %s for sm_%u. %s",
			   say_isa(scene, coverage.specialised_too_new->isa), sm, say_isa_limit(scene));
	else
		what = say(scene, "Some of its modules are for sm_%ua alone, with none like them for sm_%u.",
			   coverage.other_family_member->target.sm, sm);
	return (struct account){
		.message = say(scene, "%s It runs until one of their kernels is launched.%s", what,
			       say_others(scene, group)),
		.fix = say_either(scene, say_other_build(scene, group)),
	};
}

static struct account tell_desktop_code(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct coverage coverage = coverage_in(scene, first->unit);

	return (struct account){
		.message = say(
			scene,
			"No code for sm_%u, only the desktop's sm_%u. NVIDIA does not support that on this Jetson, and "
			"reports differ: it has worked on some boards, and failed with error 209 on others.%s",
			scene->host->gpu.sm, coverage.picked[LOAD_DESKTOP_CUBIN]->target.sm, say_others(scene, group)),
		.fix = say_either(scene, say_other_build(scene, group)),
	};
}

static void add(const struct scene *scene, struct causes *causes, const struct unit *unit, struct cause cause)
{
	cause.bearing = ON_FILE;
	cause.unit = unit;
	/* What the user built has another fix than what they installed. */
	cause.key = unit->nvidia || unit->node->package ? "installed" : "built";
	cause_add(scene, causes, cause);
}

static void report_failure(const struct scene *scene, struct causes *causes, const struct unit *unit,
			   enum load_outcome outcome)
{
	static const struct cause by_outcome[LOAD_OUTCOMES] = {
		[LOAD_NO_CODE] = {RULE_NO_KERNEL_IMAGE, SEVERITY_FAIL, tell_no_code, .not_built = true},
		[LOAD_PTX_TOO_NEW] = {RULE_PTX_TOO_NEW, SEVERITY_FAIL, tell_ptx_too_new},
		[LOAD_JIT_DISABLED] = {RULE_JIT_DISABLED, SEVERITY_FAIL, tell_jit_disabled},
		[LOAD_COMPRESSION] = {RULE_FATBIN_COMPRESSION, SEVERITY_FAIL, tell_compression},
	};
	struct cause cause = by_outcome[outcome];

	/* A driver new enough for the runtime mends these too. */
	if ((outcome == LOAD_PTX_TOO_NEW || outcome == LOAD_COMPRESSION) && is_too_new_for_driver(scene, unit))
		return;
	if (outcome == LOAD_PTX_TOO_NEW)
		cause.severity = too_old_severity(scene);
	cause.cuda_error = module_load_error(scene->facts, outcome, unit->binary->format, &scene->start->device);
	add(scene, causes, unit, cause);
}

/* Running in part, and some JIT, are normal in NVIDIA's own libraries. */
static void report_caveats(const struct scene *scene, struct causes *causes, const struct unit *unit,
			   const struct coverage *coverage)
{
	bool jit = coverage->count[LOAD_JIT] &&
		   (!unit->nvidia || (unit->role == ROLE_CORE && !coverage->count[LOAD_CUBIN]));
	bool desktop = coverage->count[LOAD_DESKTOP_CUBIN] && (!unit->nvidia || !coverage->count[LOAD_CUBIN]);
	bool failing = coverage_loading(coverage) < coverage->portable;

	if (jit && scene->start->lacks_jit)
		add(scene, causes, unit,
		    (struct cause){RULE_JIT_DISABLED, SEVERITY_FAIL, tell_jit_disabled,
				   .cuda_error = CUDA_NO_JIT_COMPILER});
	else if (jit)
		add(scene, causes, unit, (struct cause){RULE_PTX_JIT, SEVERITY_WARN, tell_jit});
	if (desktop)
		add(scene, causes, unit, (struct cause){RULE_DESKTOP_CODE_ON_JETSON, SEVERITY_WARN, tell_desktop_code});
	if (unit->nvidia || is_too_new_for_driver(scene, unit) ||
	    (!failing && !coverage->specialised_too_new && !coverage->other_family_member))
		return;
	enum load_outcome outcome = failing                         ? coverage_failure(coverage)
				    : coverage->specialised_too_new ? LOAD_PTX_TOO_NEW
								    : LOAD_NO_CODE;

	add(scene, causes, unit,
	    (struct cause){RULE_PARTIAL_COVERAGE, SEVERITY_WARN, tell_partial,
			   .cuda_error = module_load_error(scene->facts, outcome, unit->binary->format,
							   &scene->start->device)});
}

void check_device_code(const struct scene *scene, struct causes *causes)
{
	vec_each(item, &scene->stack->cuda_units) {
		const struct unit *unit = *item;

		if (!unit->has_kernels || !is_judged(scene, unit) || is_wrong_arm_build(scene, unit))
			continue;
		struct coverage coverage = coverage_in(scene, unit);

		if (coverage_loading(&coverage))
			report_caveats(scene, causes, unit, &coverage);
		else if (coverage.portable)
			report_failure(scene, causes, unit, coverage_failure(&coverage));
	}
}
