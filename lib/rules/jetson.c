/* sbsa-on-jetson, jetson-on-server, jetpack-mismatch */
#include "device/coverage.h"
#include "rules/checks.h"
#include "rules/phrases.h"

enum {
	EVIDENCE_SHOWN = 3
};

/* What is left when neither machine code for the GPU itself nor PTX loads. */
static bool has_only_desktop_code(const struct scene *scene, const struct unit *unit)
{
	struct coverage coverage = coverage_of(scene->facts, unit->binary, &scene->start->device);

	return coverage.count[LOAD_DESKTOP_CUBIN] && !coverage.count[LOAD_CUBIN] && !coverage.count[LOAD_JIT];
}

/* An SBSA runtime does start on a Jetson, and so does SBSA code with the Jetson's own target. NVIDIA's libraries do
 * not. */
static bool is_sbsa_on_jetson(const struct scene *scene, const struct unit *unit)
{
	if (scene->host->jetson->unified || unit->origin.build != ARM_SBSA || unit_is_runtime(unit))
		return false;
	return unit->nvidia ? unit->role == ROLE_CORE || unit->has_kernels : has_only_desktop_code(scene, unit);
}

static bool is_jetson_on_server(const struct scene *scene, const struct unit *unit)
{
	if (unit->origin.build != ARM_TEGRA)
		return false;
	vec_each(name, &unit->binary->needed)
		if (stack_board_library(scene->stack, *name))
			return true;
	if (unit->nvidia)
		return true;
	struct coverage coverage = coverage_of(scene->facts, unit->binary, &scene->start->device);

	return coverage.portable && coverage.count[LOAD_NO_CODE] == coverage.portable;
}

bool is_wrong_arm_build(const struct scene *scene, const struct unit *unit)
{
	return scene->host->jetson ? is_sbsa_on_jetson(scene, unit) : is_jetson_on_server(scene, unit);
}

/* "For libx.so, it lies in ...; for liby.so, ...": each kind of evidence once. */
static const char *say_evidence(const struct scene *scene, const struct group *group)
{
	struct strings kinds = {0}, clauses = {0};

	vec_each(cause, &group->causes) {
		const struct unit *unit = (*cause)->unit;

		if (kinds.count == EVIDENCE_SHOWN || strings_contain(&kinds, unit->origin.evidence))
			continue;
		vec_push(scene->arena, &kinds, unit->origin.evidence);
		vec_push(scene->arena, &clauses, say(scene, "%s (%s)", unit->node->name, unit->origin.evidence));
	}
	return say(scene, "Evidence: %s.", strings_join(scene->arena, &clauses, "; "));
}

static const char *say_l4t_image(const struct scene *scene)
{
	return say(scene, "base the image on one for L4T %s (JetPack %s)", version_string(scene->host->l4t),
		   version_string(scene->host->jetson->jetpack));
}

static struct account tell_sbsa(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.title = group->files > 1 ? "Built for Arm servers, not for Jetson" : NULL,
		.message = say(scene,
			       "JetPack %s needs Tegra builds, and these are for Arm servers (SBSA): %s. %s A program "
			       "that only queries the GPU, such as deviceQuery, still passes, which proves nothing.",
			       version_string(scene->host->jetson->jetpack), say_titles(scene, group),
			       say_evidence(scene, group)),
		.error_text = "CUBLAS_STATUS_NOT_INITIALIZED, error 209 or the like, at the first real call",
		.fix = say(scene, "%s, and install the Tegra (linux-aarch64) builds in place of the linux-sbsa ones.",
			   say_l4t_image(scene)),
	};
}

static struct account tell_tegra(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.title = group->files > 1 ? "Built for Jetson, not for Arm servers" : NULL,
		.message = say(scene, "This host needs SBSA builds, and these are for Jetson (Tegra): %s. %s",
			       say_titles(scene, group), say_evidence(scene, group)),
		.fix = say(scene, "base the image on the arm64 nvidia/cuda, and build your own code with %s.",
			   say_gencode(scene)),
	};
}

static struct account tell_other_release(const struct scene *scene, const struct cause *first,
					 const struct group *group)
{
	return (struct account){
		.title = "Built for another JetPack",
		.message = say(
			scene, "The image is for L4T %s (says %s), and the host has %s. %s",
			version_string(scene->stack->l4t), scene->stack->l4t_evidence, version_string(scene->host->l4t),
			first->severity == SEVERITY_FAIL
				? "The board's libraries, which the host mounts, do not carry from one major release "
				  "to another."
				: "NVIDIA does not support that pairing, and we know of no report that settles it."),
		.fix = say_either(scene, say_l4t_image(scene)),
	};
}

/* Within a major release, an image goes with the hosts whose JetPack has the same CUDA and cuDNN. */
static bool check_release(const struct scene *scene, struct causes *causes)
{
	const struct jetson_release *host = scene->host->jetson,
				    *image = facts_jetson_release(scene->facts, scene->stack->l4t);
	bool same_major = scene->stack->l4t.field[0] == scene->host->l4t.field[0];
	bool carries_forward = host->unified && scene->stack->l4t.field[0] < scene->host->l4t.field[0];

	if (!version_known(scene->stack->l4t) || (image && image->unified && carries_forward))
		return true;
	if (same_major && (!image || scene->host->driver_inferred || version_compare(image->cuda, host->cuda) == 0))
		return true;
	bool uncertain = same_major || carries_forward || (image && image->unified && host->unified);

	cause_add(scene, causes,
		  (struct cause){RULE_JETPACK_MISMATCH, uncertain ? SEVERITY_WARN : SEVERITY_FAIL, tell_other_release});
	return false;
}

static struct account tell_older_cuda(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct jetson_release *release = scene->host->jetson;

	return (struct account){
		.message = say(scene,
			       "Built for an earlier JetPack, with %s; JetPack %s has CUDA %s. NVIDIA does not promise "
			       "that Tegra builds carry forward.",
			       say_cuda(scene, first->unit->cuda), version_string(release->jetpack),
			       version_string(release->cuda)),
		.fix = say(scene, "rebuild it with JetPack %s.", version_string(release->jetpack)),
	};
}

static struct account tell_sbsa_runtime(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene,
			       "This CUDA runtime is built for Arm servers (SBSA): %s. NVIDIA does not support it on "
			       "JetPack %s, though programs that use nothing else of CUDA have been reported to work.",
			       first->unit->origin.evidence, version_string(scene->host->jetson->jetpack)),
		.fix = say_either(scene, say_l4t_image(scene)),
	};
}

static void check_build(const struct scene *scene, struct causes *causes, const struct unit *unit, bool release_matches)
{
	const struct jetson_release *release = scene->host->jetson;

	if (is_wrong_arm_build(scene, unit)) {
		struct cause cause = {release ? RULE_SBSA_ON_JETSON : RULE_JETSON_ON_SERVER, SEVERITY_FAIL,
				      release ? tell_sbsa : tell_tegra, ON_FILE, unit};

		cause_add(scene, causes, cause);
	} else if (release && !release->unified && unit->origin.build == ARM_SBSA && unit_is_runtime(unit)) {
		cause_add(scene, causes,
			  (struct cause){RULE_SBSA_ON_JETSON, SEVERITY_WARN, tell_sbsa_runtime, ON_FILE, unit});
	} else if (release && release_matches && unit->origin.build == ARM_TEGRA && version_known(unit->cuda) &&
		   unit->cuda.field[0] < release->cuda.field[0]) {
		cause_add(scene, causes,
			  (struct cause){RULE_JETPACK_MISMATCH, SEVERITY_WARN, tell_older_cuda, ON_FILE, unit});
	}
}

void check_jetson(const struct scene *scene, struct causes *causes)
{
	if (scene->stack->cpu != CPU_ARM64)
		return;
	bool release_matches = !scene->host->jetson || check_release(scene, causes);

	vec_each(unit, &scene->stack->cuda_units)
		if (is_judged(scene, *unit))
			check_build(scene, causes, *unit, release_matches);
}
