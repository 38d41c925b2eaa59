/* sbsa-on-jetson, jetson-on-server, jetpack-mismatch */
#include "device/coverage.h"
#include "rules/checks.h"
#include "rules/phrases.h"

enum { EVIDENCE_SHOWN = 3 };

/* What is left when neither machine code for the GPU itself nor PTX loads. */
static bool has_only_desktop_code(const struct check_context *context, const struct binary_file *file)
{
	struct coverage coverage = coverage_of(context->facts, file->binary, &context->setup->device);

	return coverage.count[LOAD_DESKTOP_CUBIN] && !coverage.count[LOAD_CUBIN] && !coverage.count[LOAD_JIT];
}

/* An SBSA runtime does start on a Jetson, and so does SBSA code with the Jetson's own target. NVIDIA's libraries do
 * not. */
static bool is_sbsa_on_jetson(const struct check_context *context, const struct binary_file *file)
{
	if (context->host->jetson->unified || file->origin.build != ARM_SBSA || file_is_runtime(file))
		return false;
	return file->nvidia ? file->role == ROLE_CORE || file->has_kernels : has_only_desktop_code(context, file);
}

static bool is_jetson_on_server(const struct check_context *context, const struct binary_file *file)
{
	if (file->origin.build != ARM_TEGRA)
		return false;
	vec_each(name, &file->binary->needed)
		if (model_board_library(context->model, *name))
			return true;
	if (file->nvidia)
		return true;
	struct coverage coverage = coverage_of(context->facts, file->binary, &context->setup->device);

	return coverage.portable && coverage.count[LOAD_NO_CODE] == coverage.portable;
}

bool is_wrong_arm_build(const struct check_context *context, const struct binary_file *file)
{
	return context->host->jetson ? is_sbsa_on_jetson(context, file) : is_jetson_on_server(context, file);
}

/* "For libx.so, it lies in ...; for liby.so, ...": each kind of evidence once. */
static const char *describe_evidence(const struct check_context *context, const struct diagnostic_group *group)
{
	struct strings kinds = {0}, clauses = {0};

	vec_each(diagnostic, &group->diagnostics) {
		const struct binary_file *file = (*diagnostic)->file;

		if (kinds.count == EVIDENCE_SHOWN || strings_contain(&kinds, file->origin.evidence))
			continue;
		vec_push(context->arena, &kinds, file->origin.evidence);
		vec_push(context->arena, &clauses, textf(context, "%s (%s)", file->node->name, file->origin.evidence));
	}
	return textf(context, "Evidence: %s.", strings_join(context->arena, &clauses, "; "));
}

static const char *describe_l4t_image(const struct check_context *context)
{
	return textf(context, "use a base image for L4T %s (JetPack %s)", version_string(context->host->l4t),
		     version_string(context->host->jetson->jetpack));
}

static struct finding_text format_sbsa(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = first->group->files > 1 ? "Built for Arm servers, not for Jetson" : NULL,
		.message = textf(
			context,
			"JetPack %s needs Tegra builds, but these are built for Arm servers (SBSA): %s. %s A program "
			"that only queries the GPU, such as deviceQuery, still works, so it cannot show this problem.",
			version_string(context->host->jetson->jetpack), describe_titles(context, first->group),
			describe_evidence(context, first->group)),
		.error_text = "CUBLAS_STATUS_NOT_INITIALIZED, error 209 or the like, at the first real call",
		.fix = textf(context,
			     "%s, and install the Tegra (linux-aarch64) builds in place of the linux-sbsa ones.",
			     describe_l4t_image(context)),
	};
}

static struct finding_text format_tegra(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = first->group->files > 1 ? "Built for Jetson, not for Arm servers" : NULL,
		.message = textf(context, "This host needs SBSA builds, but these are built for Jetson (Tegra): %s. %s",
				 describe_titles(context, first->group), describe_evidence(context, first->group)),
		.fix = textf(context,
			     "use the arm64 variant of nvidia/cuda as the base image, and build your own code with %s.",
			     describe_gencode(context, &(struct numbers){(unsigned[]){context->host->gpu.sm}, 1})),
	};
}

static struct finding_text format_other_release(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = "Built for another JetPack",
		.message = textf(
			context, "The image is for L4T %s (according to %s), but the host has L4T %s. %s",
			version_string(context->model->l4t), context->model->l4t_evidence,
			version_string(context->host->l4t),
			first->certainty == CERTAIN
				? "The libraries that the host mounts do not work with an image of another major "
				  "release."
				: "NVIDIA does not support that combination, and it is not known whether it works."),
		.fix = describe_either(context, describe_l4t_image(context)),
	};
}

/* Within a major release, an image goes with the hosts whose JetPack has the same CUDA and cuDNN. */
static bool check_release(const struct check_context *context)
{
	const struct jetson_release *host = context->host->jetson,
				    *image = facts_jetson_release(context->facts, context->model->l4t);
	bool same_major = context->model->l4t.field[0] == context->host->l4t.field[0];
	bool carries_forward = host->unified && context->model->l4t.field[0] < context->host->l4t.field[0];

	if (!version_known(context->model->l4t) || (image && image->unified && carries_forward))
		return true;
	if (same_major && (!image || context->host->driver_inferred || version_compare(image->cuda, host->cuda) == 0))
		return true;
	bool uncertain = same_major || carries_forward || (image && image->unified && host->unified);

	diagnose(context, RULE_JETPACK_MISMATCH, IMPACT_FATAL, format_other_release,
		 .certainty = uncertain ? POSSIBLE : CERTAIN);
	return false;
}

static struct finding_text format_older_cuda(const struct check_context *context, const struct diagnostic *first)
{
	const struct jetson_release *release = context->host->jetson;

	return (struct finding_text){
		.message = textf(context,
				 "This file was built with %s, for an earlier JetPack. JetPack %s has CUDA %s. NVIDIA "
				 "does not promise that Tegra builds work on a later JetPack.",
				 describe_cuda(context, first->file->cuda), version_string(release->jetpack),
				 version_string(release->cuda)),
		.fix = textf(context, "rebuild it with JetPack %s.", version_string(release->jetpack)),
	};
}

static struct finding_text format_sbsa_runtime(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message =
			textf(context,
			      "This CUDA runtime is built for Arm servers (SBSA): %s. NVIDIA does not support it on "
			      "JetPack %s, though programs that use nothing else of CUDA have been reported to work.",
			      first->file->origin.evidence, version_string(context->host->jetson->jetpack)),
		.fix = describe_either(context, describe_l4t_image(context)),
	};
}

static void check_build(const struct check_context *context, const struct binary_file *file, bool release_matches)
{
	const struct jetson_release *release = context->host->jetson;

	if (is_wrong_arm_build(context, file)) {
		struct diagnostic diagnostic = {release ? RULE_SBSA_ON_JETSON : RULE_JETSON_ON_SERVER, IMPACT_FATAL,
						release ? format_sbsa : format_tegra, SCOPE_FILE, file};

		diagnostic_add(context, diagnostic);
	} else if (release && !release->unified && file->origin.build == ARM_SBSA && file_is_runtime(file)) {
		diagnose(context, RULE_SBSA_ON_JETSON, IMPACT_FATAL, format_sbsa_runtime, SCOPE_FILE, file,
			 .certainty = POSSIBLE);
	} else if (release && release_matches && file->origin.build == ARM_TEGRA && version_known(file->cuda) &&
		   file->cuda.field[0] < release->cuda.field[0]) {
		diagnose(context, RULE_JETPACK_MISMATCH, IMPACT_FATAL, format_older_cuda, SCOPE_FILE, file,
			 .certainty = POSSIBLE);
	}
}

void check_jetson(const struct check_context *context)
{
	if (context->model->cpu != CPU_ARM64)
		return;
	bool release_matches = !context->host->jetson || check_release(context);

	vec_each(file, &context->graph->candidates)
		check_build(context, *file, release_matches);
}
