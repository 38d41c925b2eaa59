/* musl */
#include "rules/checks.h"

static struct account tell_musl(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = "The image has musl, as Alpine does. CUDA and NVIDIA's driver are built for glibc, and do "
			   "not load with it.",
		.error_text = first->unit->binary->format == BINARY_PROGRAM ? "no such file or directory" : NULL,
		.fix = "base the final stage on a glibc distribution, such as `FROM debian:stable-slim`.",
	};
}

void check_musl(const struct scene *scene, struct causes *causes)
{
	vec_each(unit, &scene->stack->cuda_units)
		if (scene->stack->musl && is_judged(scene, *unit) && unit_is_elf(*unit))
			cause_add(scene, causes, (struct cause){RULE_MUSL, SEVERITY_FAIL, tell_musl, ON_FILE, *unit});
}
