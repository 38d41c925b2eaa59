/* What the installed frameworks hold: a GPU back end, assemblers of their own, and a way to NVIDIA's wheels. */
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "model/classify.h"

/* Conda keeps a framework's libraries in another package of the environment, outside site-packages. */
static bool is_beside(const struct package *package, const struct unit *unit)
{
	const struct package *owner = unit->node->package;

	if (owner && (string_equal(owner->root, package->root) ||
		      (owner->manager == PACKAGE_CONDA && path_within(package->root, owner->root))))
		return true;
	if (package->manager == PACKAGE_CONDA)
		return unit->site_packages &&
		       string_starts(string_after(unit->site_packages, package->root) ?: "", "/lib/");
	return string_equal(unit->site_packages, package->root);
}

static void find_back_end(const struct stack *stack, struct framework *framework)
{
	framework->cpu_only = true;
	vec_each(item, &stack->cuda_units) {
		const struct unit *unit = *item;

		if ((unit->has_kernels || unit->uses_runtime || unit->binary->unread) && unit->role != ROLE_TOOLING &&
		    globs_match(&framework->known->back_end, unit->stem) && is_beside(framework->package, unit)) {
			framework->cpu_only = false;
			framework->overwritten =
				framework->known->overwrites && unit->node->package != framework->package;
		}
	}
}

static void find_assemblers(struct stack *stack, struct framework *framework)
{
	vec_each(unit, &stack->units)
		if ((*unit)->node->package == framework->package &&
		    path_matches(framework->known->assembler, (*unit)->node->name))
			vec_push(stack->arena, &framework->assemblers, *unit);
}

static bool depends_on_cuda_wheels(const struct package *package)
{
	if (package)
		vec_each(name, &package->requires)
			if (string_starts(*name, "nvidia-") || string_starts(*name, "cuda-") || strstr(*name, "-cu1"))
				return true;
	return false;
}

/* NVIDIA's wheels are on no search path. A package finds them if it is known to, asks for them, or runs beside a
 * framework. */
static void find_wheel_users(struct stack *stack)
{
	struct map with_framework = {0};

	vec_each(unit, &stack->cuda_units)
		if ((*unit)->site_packages && unit_is_framework_core(*unit) &&
		    !((*unit)->known_package && (*unit)->known_package->wheels == WHEELS_NEVER))
			map_mark(stack->arena, &with_framework, (*unit)->site_packages);
	vec_each(item, &stack->cuda_units) {
		struct unit *unit = *item;

		if (unit->site_packages && unit->known_package)
			unit->finds_wheels = unit->known_package->wheels != WHEELS_NEVER;
		else if (unit->site_packages)
			unit->finds_wheels = unit->nvidia || map_get(&with_framework, unit->site_packages) ||
					     depends_on_cuda_wheels(unit->node->package);
	}
}

static void find_constant_users(struct stack *stack)
{
	struct map by_root = {0};

	vec_each(framework, &stack->frameworks)
		if (framework->known->always_compiles && !map_get(&by_root, framework->package->root))
			map_put(stack->arena, &by_root, framework->package->root, framework->package);
	vec_each(framework, &stack->frameworks)
		framework->constant_user = map_get(&by_root, framework->package->root);
}

void classify_frameworks(struct stack *stack)
{
	size_t examined = 0;

	vec_each(framework, &stack->frameworks) {
		if (framework->known->back_end.count && examined++ < LIMIT_FRAMEWORKS)
			find_back_end(stack, framework);
		if (framework->known->assembler && examined++ < LIMIT_FRAMEWORKS)
			find_assemblers(stack, framework);
	}
	if (examined > LIMIT_FRAMEWORKS)
		stack->past_limit = "frameworks";
	find_wheel_users(stack);
	find_constant_users(stack);
}
