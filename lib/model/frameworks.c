/* What the installed frameworks hold: a GPU back end, assemblers of their own, and a way to NVIDIA's wheels. */
#include "base/limits.h"
#include "base/path.h"
#include "model/model.h"

/* Conda keeps a framework's libraries in another package of the environment, outside site-packages. */
static bool is_beside(const struct package *package, const struct binary_file *file)
{
	const struct package *owner = file->node->package;

	if (owner && (string_equal(owner->root, package->root) ||
		      (owner->manager == PACKAGE_CONDA && path_within(package->root, owner->root))))
		return true;
	if (package->manager == PACKAGE_CONDA)
		return file->site_packages &&
		       string_starts(string_after(file->site_packages, package->root) ?: "", "/lib/");
	return string_equal(file->site_packages, package->root);
}

static void find_back_end(const struct image_model *model, struct framework *framework)
{
	framework->cpu_only = true;
	vec_each(item, &model->cuda_files) {
		const struct binary_file *file = *item;

		if ((file->has_kernels || file->uses_runtime || file->binary->unread) && file->role != ROLE_TOOLING &&
		    globs_match(&framework->known->back_end, file->stem) && is_beside(framework->package, file)) {
			framework->cpu_only = false;
			framework->overwritten =
				framework->known->overwrites && file->node->package != framework->package;
		}
	}
}

static void find_assemblers(struct image_model *model, struct framework *framework)
{
	vec_each(file, &model->files)
		if ((*file)->node->package == framework->package &&
		    path_matches(framework->known->assembler, (*file)->node->name))
			vec_push(model->arena, &framework->assemblers, *file);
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
static void find_wheel_users(struct image_model *model)
{
	struct map with_framework = {0};

	vec_each(file, &model->cuda_files)
		if ((*file)->site_packages && file_is_framework_core(*file) &&
		    !((*file)->known_package && (*file)->known_package->wheels == WHEELS_NEVER))
			map_mark(model->arena, &with_framework, (*file)->site_packages);
	vec_each(item, &model->cuda_files) {
		struct binary_file *file = *item;

		if (file->site_packages && file->known_package)
			file->finds_wheels = file->known_package->wheels != WHEELS_NEVER;
		else if (file->site_packages)
			file->finds_wheels = file->nvidia || (assumes(model->facts, ASSUME_FINDS_WHEELS) &&
							      (map_get(&with_framework, file->site_packages) ||
							       depends_on_cuda_wheels(file->node->package)));
	}
}

static void find_constant_users(struct image_model *model)
{
	struct map by_root = {0};

	vec_each(framework, &model->frameworks)
		if (framework->known->always_compiles && !map_get(&by_root, framework->package->root))
			map_put(model->arena, &by_root, framework->package->root, framework->package);
	vec_each(framework, &model->frameworks)
		framework->constant_user = map_get(&by_root, framework->package->root);
}

void classify_frameworks(struct image_model *model)
{
	size_t examined = 0;

	vec_each(framework, &model->frameworks) {
		if (framework->known->back_end.count && examined++ < LIMIT_FRAMEWORKS)
			find_back_end(model, framework);
		if (framework->known->assembler && examined++ < LIMIT_FRAMEWORKS)
			find_assemblers(model, framework);
	}
	if (examined > LIMIT_FRAMEWORKS)
		model->past_limit = "frameworks";
	find_wheel_users(model);
	find_constant_users(model);
}
