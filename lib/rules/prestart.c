/* requirement-unmet, requirement-invalid */
#include <string.h>

#include "rules/checks.h"
#include "rules/phrases.h"

static const char *first_alternative(const struct scene *scene, const char *expression)
{
	expression += strspn(expression, " ");
	return arena_bytes(scene->arena, expression, strcspn(expression, " "));
}

static const char *say_way_round(const struct scene *scene, const struct group *group)
{
	if (!group->code_runs)
		return say(scene, "use an image with CUDA %s or older", version_string(scene->host->driver_cuda));
	if (scene->start->switched_by == SWITCH_RUNTIME && !driver_works(scene->start->state))
		return "remove /usr/local/cuda/compat and start it with `-e NVIDIA_DISABLE_REQUIRE=1`";
	return "start it with `-e NVIDIA_DISABLE_REQUIRE=1`";
}

static struct account tell_unmet(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct admission *admission = &scene->start->admission;
	const char *condition = first_alternative(scene, admission->value);
	const char *code = group->code_runs ? " That is stricter than its code needs, which runs on this driver."
					    : " Its code does not run on this driver either.";

	return (struct account){
		.title = "The container runtime refuses to start it",
		.message = say(scene, "%s %s %s%s, and this host has CUDA %s.%s", admission->variable,
			       string_equal(admission->variable, "CUDA_VERSION") ? "implies" : "asks for", condition,
			       strchr(admission->value, ' ') ? " or a listed brand and older driver" : "",
			       version_string(scene->host->driver_cuda),
			       scene->stack->inventory->image.metadata_only ? "" : code),
		.error_text =
			say(scene, "nvidia-container-cli: requirement error: unsatisfied condition: %s", condition),
		.fix = say_either(scene, say_driver(scene, group), say_way_round(scene, group)),
	};
}

static struct account tell_brand_needed(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.title = "Whether it starts depends on the GPU's brand",
		.message = say(scene, "%s accepts this driver on some brands only, and %s does not say which this is.",
			       scene->start->admission.variable, scene->host->gpu.name),
		.fix = "name the GPU's model, or give the host a `brand`.",
	};
}

static struct account tell_invalid(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct admission *admission = &scene->start->admission;
	struct account account = {.title = "The container runtime refuses to start it"};

	if (admission->outcome == REFUSED_CUDA_VERSION) {
		account.message = say(scene,
				      "With no NVIDIA_REQUIRE_CUDA, it reads CUDA_VERSION as a requirement, and \"%s\" "
				      "is not a version.",
				      admission->value);
		account.error_text = say(scene, "invalid CUDA version: %s", admission->value);
		account.fix = "set CUDA_VERSION to digits and dots, or give your variable another name.";
	} else if (admission->outcome == REFUSED_CAPABILITY) {
		account.message = say(scene, "NVIDIA_DRIVER_CAPABILITIES holds \"%s\", which is not a capability.",
				      admission->value);
		account.error_text = "unsupported capabilities found";
		account.fix = "correct it, for example `ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility`.";
	} else {
		account.message =
			say(scene, "%s is not a valid expression: %.200s", admission->variable, admission->value);
		account.error_text = "nvidia-container-cli: requirement error: invalid expression";
		account.fix =
			"use the keys cuda, driver, arch and brand with =, !=, <, <=, > or >=, as in `cuda>=12.4`.";
	}
	return account;
}

void check_admission(const struct scene *scene, struct causes *causes)
{
	enum admission_outcome outcome = scene->start->admission.outcome;

	if (outcome == REFUSED_REQUIREMENT)
		cause_add(scene, causes, (struct cause){RULE_REQUIREMENT_UNMET, too_old_severity(scene), tell_unmet});
	else if (outcome == DEPENDS_ON_BRAND)
		cause_add(scene, causes, (struct cause){RULE_REQUIREMENT_UNMET, SEVERITY_UNKNOWN, tell_brand_needed});
	else if (outcome != ADMITTED)
		cause_add(scene, causes, (struct cause){RULE_REQUIREMENT_INVALID, SEVERITY_FAIL, tell_invalid});
}
