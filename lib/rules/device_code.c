/* no-kernel-image, partial-coverage, ptx-too-new, ptx-jit, jit-disabled, fatbin-compression, desktop-code-on-jetson */
#include <inttypes.h>

#include "device/coverage.h"
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/fixes.h"
#include "rules/phrases.h"

static struct coverage coverage_in(const struct check_context *context, const struct binary_file *file)
{
	return coverage_of(context->facts, file->binary, &context->setup->device);
}

static const char *describe_others(const struct check_context *context, const struct diagnostic_group *group)
{
	return group->titles < 2 ? "" : textf(context, " This affects %s.", describe_titles(context, group));
}

static const char *describe_isa(const struct check_context *context, struct version isa)
{
	const struct toolkit *toolkit = facts_toolkit_for_isa(context->facts, isa);

	return textf(context, "PTX %s (%s)", version_string(isa),
		     toolkit ? textf(context, "CUDA %s", version_string(toolkit->cuda))
			     : "newer than any CUDA in the tables");
}

static struct finding_text format_no_code(const struct check_context *context, const struct diagnostic *first)
{
	const char *targets = portable_targets(context->arena, first->file->binary);
	unsigned sm = context->host->gpu.sm;

	if (context->setup->device.force_jit)
		return (struct finding_text){
			.message = textf(context,
					 "CUDA_FORCE_PTX_JIT makes the driver ignore machine code, and there is no PTX "
					 "for sm_%u.%s",
					 sm, describe_others(context, first->group)),
			.fix = "unset CUDA_FORCE_PTX_JIT and CUDA_FORCE_JIT.",
		};
	return (struct finding_text){
		.message =
			textf(context, "This build has no code that runs on sm_%u. It has %s.%s", sm,
			      *targets ? targets : "only input for a linker", describe_others(context, first->group)),
		.fix = describe_either(context, describe_other_build(context, first->group)),
	};
}

static struct finding_text format_ptx_too_new(const struct check_context *context, const struct diagnostic *first)
{
	struct coverage coverage = coverage_in(context, first->file);
	bool forced = context->setup->device.force_jit;

	return (struct finding_text){
		.message = textf(context, "%s %s. %s%s%s",
				 forced ? "CUDA_FORCE_PTX_JIT makes the driver use"
					: textf(context, "This build has no machine code for sm_%u, only",
						context->host->gpu.sm),
				 describe_isa(context, coverage.picked[LOAD_PTX_TOO_NEW]->isa),
				 describe_isa_limit(context), describe_others(context, first->group),
				 describe_loose_requirement(context)),
		.fix = describe_either(
			context, forced ? "unset CUDA_FORCE_PTX_JIT" : describe_other_build(context, first->group),
			describe_driver(context, first->group)),
	};
}

static struct finding_text format_jit_disabled(const struct check_context *context, const struct diagnostic *first)
{
	bool by_variable = first->cuda_error == CUDA_JIT_DISABLED;

	return (struct finding_text){
		.message = textf(context, "This build has no machine code for sm_%u, only PTX, and %s.%s",
				 context->host->gpu.sm,
				 by_variable ? "CUDA_DISABLE_PTX_JIT forbids compiling it"
					     : "the image's compat driver has no libnvidia-ptxjitcompiler beside it",
				 describe_others(context, first->group)),
		.fix = describe_either(context,
				       by_variable ? "unset CUDA_DISABLE_PTX_JIT and CUDA_DISABLE_JIT"
						   : "copy the whole compat folder",
				       describe_other_build(context, first->group)),
	};
}

static struct finding_text format_compression(const struct check_context *context, const struct diagnostic *first)
{
	const struct milestones *milestones = &context->facts->libraries.milestones;
	const struct toolkit *unpacker = facts_toolkit(context->facts, milestones->unpacks_zstd);
	bool own = !first->file->nvidia && !first->file->node->package;

	return (struct finding_text){
		.message = textf(context,
				 "The code for sm_%u is compressed with zstd. Unpacking it needs CUDA %s (driver %u) "
				 "or newer.%s",
				 context->host->gpu.sm, version_string(milestones->unpacks_zstd),
				 unpacker ? unpacker->driver.field[0] : 0, describe_others(context, first->group)),
		.fix = describe_either(context,
				       own ? "rebuild with `--compress-mode=none`"
					   : textf(context, "install a build made with a CUDA older than %s",
						   version_string(milestones->writes_zstd)),
				       describe_driver(context, first->group)),
	};
}

static struct finding_text format_jit(const struct check_context *context, const struct diagnostic *first)
{
	bool forced = context->setup->device.force_jit;

	return (struct finding_text){
		.message = textf(
			context, "%s, so the driver compiles PTX at each cold start, which can take minutes.%s",
			forced ? "CUDA_FORCE_PTX_JIT is set"
			       : textf(context, "This build has no machine code for sm_%u", context->host->gpu.sm),
			describe_others(context, first->group)),
		.fix = describe_either(
			context, forced ? "unset CUDA_FORCE_PTX_JIT" : describe_other_build(context, first->group),
			string_equal(strings_variable(&context->graph->env, "CUDA_CACHE_DISABLE"), "1")
				? NULL
				: "keep `~/.nv/ComputeCache` on a volume"),
	};
}

static struct finding_text format_partial(const struct check_context *context, const struct diagnostic *first)
{
	struct coverage coverage = coverage_in(context, first->file);
	uint64_t failing = coverage.portable - coverage_loading(&coverage);
	unsigned sm = context->host->gpu.sm;
	const char *what;

	if (failing)
		what = textf(context, "%" PRIu64 " of its %" PRIu64 " modules cannot load on sm_%u.", failing,
			     coverage.portable, sm);
	else if (coverage.specialised_too_new)
		what = textf(context, "Some of its modules have only %s for sm_%u. %s",
			     describe_isa(context, coverage.specialised_too_new->isa), sm, describe_isa_limit(context));
	else
		what = textf(context, "Some of its modules are built only for sm_%ua, and have no version for sm_%u.",
			     coverage.other_family_member->target.sm, sm);
	return (struct finding_text){
		.message = textf(context, "%s The program fails only if it launches a kernel from one of them.%s", what,
				 describe_others(context, first->group)),
		.fix = describe_either(context, describe_other_build(context, first->group)),
	};
}

static struct finding_text format_desktop_code(const struct check_context *context, const struct diagnostic *first)
{
	struct coverage coverage = coverage_in(context, first->file);

	return (struct finding_text){
		.message = textf(context,
				 "This build has no code for sm_%u, only for the desktop GPU sm_%u. NVIDIA does not "
				 "support that "
				 "on this Jetson. It has worked on some boards, and failed with error 209 on others.%s",
				 context->host->gpu.sm, coverage.picked[LOAD_DESKTOP_CUBIN]->target.sm,
				 describe_others(context, first->group)),
		.fix = describe_either(context, describe_other_build(context, first->group)),
	};
}

static void add(const struct check_context *context, const struct binary_file *file, struct diagnostic diagnostic)
{
	diagnostic.scope = SCOPE_FILE;
	diagnostic.file = file;
	/* What the user built has another fix than what they installed. */
	diagnostic.key = file->nvidia || file->node->package ? "installed" : "built";
	diagnostic_add(context, diagnostic);
}

static void report_failure(const struct check_context *context, const struct binary_file *file,
			   enum load_outcome outcome)
{
	static const struct diagnostic by_outcome[LOAD_OUTCOMES] = {
		[LOAD_NO_CODE] = {RULE_NO_KERNEL_IMAGE, IMPACT_FATAL, format_no_code},
		[LOAD_PTX_TOO_NEW] = {RULE_PTX_TOO_NEW, IMPACT_FATAL, format_ptx_too_new},
		[LOAD_JIT_DISABLED] = {RULE_JIT_DISABLED, IMPACT_FATAL, format_jit_disabled},
		[LOAD_COMPRESSION] = {RULE_FATBIN_COMPRESSION, IMPACT_FATAL, format_compression},
	};
	struct diagnostic diagnostic = by_outcome[outcome];

	/* A driver new enough for the runtime mends these too. */
	if ((outcome == LOAD_PTX_TOO_NEW || outcome == LOAD_COMPRESSION) && is_too_new_for_driver(context, file))
		return;
	if (outcome == LOAD_PTX_TOO_NEW)
		diagnostic.certainty = driver_certainty(context);
	diagnostic.cuda_error =
		module_load_error(context->facts, outcome, file->binary->format, &context->setup->device);
	add(context, file, diagnostic);
}

static void report_caveats(const struct check_context *context, const struct binary_file *file,
			   const struct coverage *coverage)
{
	bool specialised = file->nvidia && assumes(context->facts, ASSUME_SPECIALISED_MODULES);
	bool jit = coverage->count[LOAD_JIT] &&
		   (!specialised || (file->role == ROLE_CORE && !coverage->count[LOAD_CUBIN]));
	bool desktop = coverage->count[LOAD_DESKTOP_CUBIN] && (!specialised || !coverage->count[LOAD_CUBIN]);
	bool failing = coverage_loading(coverage) < coverage->portable;

	if (jit && context->setup->lacks_jit)
		add(context, file,
		    (struct diagnostic){RULE_JIT_DISABLED, IMPACT_FATAL, format_jit_disabled,
					.cuda_error = CUDA_NO_JIT_COMPILER});
	else if (jit)
		add(context, file, (struct diagnostic){RULE_PTX_JIT, IMPACT_DEGRADED, format_jit});
	if (desktop)
		add(context, file,
		    (struct diagnostic){RULE_DESKTOP_CODE_ON_JETSON, IMPACT_FATAL, format_desktop_code,
					.certainty = POSSIBLE});
	if (specialised || is_too_new_for_driver(context, file) ||
	    (!failing && !coverage->specialised_too_new && !coverage->other_family_member))
		return;
	enum load_outcome outcome = failing                         ? coverage_failure(coverage)
				    : coverage->specialised_too_new ? LOAD_PTX_TOO_NEW
								    : LOAD_NO_CODE;

	add(context, file,
	    (struct diagnostic){RULE_PARTIAL_COVERAGE, IMPACT_DEGRADED, format_partial,
				.cuda_error = module_load_error(context->facts, outcome, file->binary->format,
								&context->setup->device)});
}

void check_device_code(const struct check_context *context)
{
	vec_each(item, &context->graph->candidates) {
		const struct binary_file *file = *item;

		if (!file->has_kernels || is_wrong_arm_build(context, file))
			continue;
		struct coverage coverage = coverage_in(context, file);

		if (coverage_loading(&coverage))
			report_caveats(context, file, &coverage);
		else if (coverage.portable)
			report_failure(context, file, coverage_failure(&coverage));
	}
}
