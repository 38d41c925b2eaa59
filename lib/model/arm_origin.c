/* Tegra and SBSA builds share their machine type, sonames and package names, so each file's evidence is weighed. */
#include <string.h>

#include "model/classify.h"

static struct version release_file_l4t(const char *text)
{
	const char *major = text ? strstr(text, "# R") : NULL;
	const char *revision = text ? strstr(text, "REVISION: ") : NULL;

	if (!major || !revision)
		return (struct version){0};
	struct version l4t = version_prefix(major + strlen("# R")),
		       rest = version_prefix(revision + strlen("REVISION: "));

	if (version_known(l4t))
		l4t = (struct version){.field = {l4t.field[0], rest.field[0], rest.field[1]}, .count = 3};
	return l4t;
}

static void set_l4t(struct stack *stack, struct version l4t, const char *evidence)
{
	if (version_known(stack->l4t) || !version_known(l4t))
		return;
	stack->l4t = version_cut(l4t, 3);
	stack->l4t_evidence = evidence;
}

static void find_l4t(struct stack *stack)
{
	const struct inventory *inventory = stack->inventory;
	const char *variable = strings_variable(&inventory->image.config.env, "L4T_VERSION");

	vec_each(package, &inventory->packages)
		if (string_starts((*package)->name, "nvidia-l4t-"))
			set_l4t(stack, version_prefix((*package)->version), (*package)->name);
	set_l4t(stack, release_file_l4t(inventory_text(inventory, "/etc/nv_tegra_release")), "/etc/nv_tegra_release");
	set_l4t(stack, version_prefix(variable ? variable + (*variable == 'r') : NULL), "L4T_VERSION");
}

static struct arm_origin base_origin(const struct stack *stack)
{
	const struct strings *env = &stack->inventory->image.config.env;
	const char *nvarch = strings_variable(env, "NVARCH");
	const char *mounts = strings_variable(env, "NVIDIA_REQUIRE_JETPACK_HOST_MOUNTS");
	const struct jetson_release *release = facts_jetson_release(stack->facts, stack->l4t);

	if (version_known(stack->l4t) && !(release && release->unified))
		return (struct arm_origin){ARM_TEGRA, arena_printf(stack->arena, "the image is based on L4T %s",
								   version_string(stack->l4t))};
	if (string_equal(nvarch, "sbsa"))
		return (struct arm_origin){ARM_SBSA, "the image sets NVARCH=sbsa"};
	if (string_equal(nvarch, "arm64") || (mounts && *mounts))
		return (struct arm_origin){ARM_TEGRA, "the image has the environment of an L4T image"};
	if (inventory_find(stack->inventory, "/etc/ld.so.conf.d/nvidia-tegra.conf"))
		return (struct arm_origin){ARM_TEGRA, "the image has nvidia-tegra.conf"};
	return (struct arm_origin){0};
}

/* Each conda environment's `arm-variant` package, by its prefix. */
static struct map find_arm_variants(struct stack *stack)
{
	struct map by_root = {0};

	vec_each(package, &stack->inventory->packages)
		if (string_equal((*package)->name, "arm-variant") && (*package)->build)
			map_put(stack->arena, &by_root, (*package)->root, *package);
	return by_root;
}

static struct arm_origin conda_origin(const struct package *variant)
{
	if (!variant)
		return (struct arm_origin){0};
	if (strstr(variant->build, "tegra"))
		return (struct arm_origin){ARM_TEGRA, "its conda environment has arm-variant=tegra"};
	return (struct arm_origin){ARM_SBSA, "its conda environment has arm-variant=sbsa"};
}

static struct arm_origin firm_origin(const struct stack *stack, const struct map *arm_variants, const struct unit *unit)
{
	static const struct {
		const char *mark;
		enum arm_build build;
	} folders[] = {
		{"targets/aarch64-linux/", ARM_TEGRA}, {"targets/sbsa-linux/", ARM_SBSA}, {"linux-sbsa", ARM_SBSA}};
	const struct package *package = unit->node->package;

	vec_each(name, &unit->binary->needed)
		if (stack_board_library(stack, *name))
			return (struct arm_origin){ARM_TEGRA, arena_printf(stack->arena, "it needs %s", *name)};
	if (version_compare(unit->cuda, stack->facts->libraries.milestones.one_arm_build) >= 0)
		return (struct arm_origin){
			ARM_SBSA, arena_printf(stack->arena, "CUDA %u has no Tegra build", unit->cuda.field[0])};
	array_each(folder, folders)
		if (strstr(unit->path, folder->mark))
			return (struct arm_origin){folder->build,
						   arena_printf(stack->arena, "it lies in %s", folder->mark)};
	if (package && package->manager == PACKAGE_CONDA)
		return conda_origin(map_get(arm_variants, package->root));
	if (package && package->manager == PACKAGE_WHEEL && unit->nvidia && strstr(package->name, "-cu1"))
		return (struct arm_origin){ARM_SBSA,
					   arena_printf(stack->arena, "it comes from the wheel %s", package->name)};
	return (struct arm_origin){0};
}

static struct arm_origin origin_by_targets(const struct stack *stack, const struct unit *unit)
{
	bool tegra = false, desktop = false;

	vec_each(module, &unit->binary->modules) {
		vec_each(code, &module->codes) {
			const struct architecture *architecture = facts_architecture(stack->facts, code->target.sm);

			if (module->has_kernels && code->kind == CODE_CUBIN)
				*(architecture && architecture->tegra ? &tegra : &desktop) = true;
		}
	}
	if (tegra && !desktop)
		return (struct arm_origin){ARM_TEGRA, "it has machine code for Jetson GPUs alone"};
	/* NVIDIA builds each Tegra library for the Jetsons of its day. Other files may be built for anything. */
	if (desktop && !tegra && unit->nvidia && unit->role == ROLE_CORE && stack->origin.build != ARM_TEGRA)
		return (struct arm_origin){ARM_SBSA, "it has machine code for no Jetson GPU"};
	const struct package *package = unit->node->package;

	if (desktop && !tegra && package && package->build && strstr(package->build, "manylinux"))
		return (struct arm_origin){ARM_SBSA, "it comes from a manylinux wheel with no code for any Jetson GPU"};
	return (struct arm_origin){0};
}

/* What the image's own CUDA runtimes agree on, for files that show nothing themselves. */
static struct arm_origin runtime_origin(const struct stack *stack)
{
	struct arm_origin agreed = {0};

	vec_each(item, &stack->cuda_units) {
		const struct unit *unit = *item;

		if (!unit_is_runtime(unit) || unit->role != ROLE_CORE || unit->origin.build == ARM_UNKNOWN)
			continue;
		if (agreed.build != ARM_UNKNOWN && agreed.build != unit->origin.build)
			return (struct arm_origin){0};
		agreed.build = unit->origin.build;
	}
	agreed.evidence = agreed.build == ARM_TEGRA ? "the image's CUDA runtime is a Tegra build"
						    : "the image's CUDA runtime is an SBSA build";
	return agreed;
}

void classify_origins(struct stack *stack)
{
	if (stack->cpu != CPU_ARM64)
		return;
	struct map arm_variants = find_arm_variants(stack);

	find_l4t(stack);
	stack->origin = base_origin(stack);
	vec_each(unit, &stack->cuda_units) {
		if ((*unit)->binary->cpu != CPU_ARM64)
			continue;
		(*unit)->origin = firm_origin(stack, &arm_variants, *unit);
		if ((*unit)->origin.build == ARM_UNKNOWN)
			(*unit)->origin = origin_by_targets(stack, *unit);
	}
	struct arm_origin around = runtime_origin(stack);

	if (around.build == ARM_UNKNOWN)
		around = stack->origin;
	/* Wheels and per-platform back ends come from elsewhere than the base image. */
	vec_each(unit, &stack->cuda_units)
		if ((*unit)->binary->cpu == CPU_ARM64 && (*unit)->origin.build == ARM_UNKNOWN &&
		    !(*unit)->site_packages && !(*unit)->alternatives)
			(*unit)->origin = around;
}
