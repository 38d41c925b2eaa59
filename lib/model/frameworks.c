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

static const struct removed_library *find_removed_back_end(const struct image_model *model,
							   const struct framework *framework)
{
	vec_each(stem, &framework->known->back_end) {
		const struct removed_library *removed = model_removed_library(model, *stem);

		if (removed && string_equal(removed->owner->root, framework->package->root))
			return removed;
	}
	return NULL;
}

static void find_back_end(const struct image_model *model, struct framework *framework)
{
	framework->cpu_only = true;
	vec_each(item, &model->cuda_files) {
		const struct binary_file *file = *item;

		if ((file->has_kernels || file->uses_runtime || file->binary->unread) && file->role != ROLE_TOOLING &&
		    globs_match(&framework->known->back_end, file->stem) && is_beside(framework->package, file)) {
			framework->cpu_only = false;
			const struct package *gpu_build = file->node->package;
			bool both = framework->known->overwrites && gpu_build != framework->package;

			framework->gpu_build = gpu_build;
			framework->overwritten = both && !framework->package->overwritten.count;
			framework->surely_overwritten =
				framework->overwritten && gpu_build && gpu_build->overwritten.count;
		}
	}
	if (framework->cpu_only)
		framework->removed_back_end = find_removed_back_end(model, framework);
}

static void find_assemblers(struct image_model *model, struct framework *framework)
{
	vec_each(file, &model->files)
		if ((*file)->node->package == framework->package &&
		    path_matches(framework->known->assembler, (*file)->node->name))
			vec_push(model->arena, &framework->assemblers, *file);
}

const char *file_top_folder(struct arena *arena, const struct binary_file *file)
{
	const char *inside = file->path + strlen(file->site_packages) + 1;

	return arena_bytes(arena, inside, strcspn(inside, "./"));
}

/* A package loads its libraries from a module near its top. */
enum { LOADER_DEPTH = 3 };

static bool has_loader(const struct node *folder, unsigned depth)
{
	vec_each(child, &folder->children) {
		const struct python_source *source = (*child)->type == ENTRY_FILE ? (*child)->content->python : NULL;

		if (source ? source->loads_libraries || source->cut_short
			   : string_ends((*child)->name, ".pyc") ||
				     (depth && !string_equal((*child)->name, "__pycache__") &&
				      has_loader(*child, depth - 1)))
			return true;
	}
	return false;
}

/* True unless the package's Python source shows that it loads no library by path. `known` remembers by folder. */
static bool may_preload(struct image_model *model, const struct binary_file *file, struct map *known)
{
	static const bool answers[] = {false, true};
	const char *top = arena_printf(model->arena, "%s/%s", file->site_packages, file_top_folder(model->arena, file));
	const struct node *folder = inventory_find(model->inventory, top);

	if (!model->inventory->has_start_data || !folder || !node_child(folder, "__init__.py"))
		return true;
	if (!map_get(known, top))
		map_put(model->arena, known, top, &answers[has_loader(folder, LOADER_DEPTH)]);
	return *(const bool *)map_get(known, top);
}

/* What a package's requirements say of NVIDIA's wheels, in rising order. */
enum wheel_link {
	NO_WHEELS,
	REQUIRES_WHEELS,
	REQUIRES_LOADER, /* another GPU package, which may load them: libcudf-cu12, cuda-pathfinder */
};

static enum wheel_link wheel_link(const struct package *package)
{
	enum wheel_link link = NO_WHEELS;

	if (package)
		vec_each(dependency, &package->dependencies)
			link = string_starts(dependency->name, "nvidia-") ? REQUIRES_WHEELS : link;
	if (package)
		vec_each(name, &package->requires) {
			if (string_starts(*name, "nvidia-") || string_equal(*name, "cuda-toolkit"))
				link = REQUIRES_WHEELS;
			else if (string_starts(*name, "cuda-") || strstr(*name, "-cu1"))
				return REQUIRES_LOADER;
		}
	return link;
}

/* NVIDIA's wheels are on no search path, so Python code must load them first. */
static void find_wheel_users(struct image_model *model)
{
	struct map with_framework = {0}, loaders = {0};

	vec_each(file, &model->cuda_files)
		if ((*file)->site_packages && file_is_framework_core(*file) &&
		    !((*file)->known_package && (*file)->known_package->wheels == WHEELS_NEVER))
			map_mark(model->arena, &with_framework, (*file)->site_packages);
	vec_each(item, &model->files) {
		struct binary_file *file = *item;

		if (!file->site_packages)
			continue;
		if (file->known_package || file->nvidia) {
			file->finds_wheels = !file->known_package || file->known_package->wheels != WHEELS_NEVER;
			continue;
		}
		enum wheel_link link = wheel_link(file->node->package);
		bool helped = map_get(&with_framework, file->site_packages) || link == REQUIRES_LOADER;

		file->loads_nothing_first = !helped && !may_preload(model, file, &loaders);
		file->finds_wheels = assumes(model->facts, ASSUME_FINDS_WHEELS) && !file->loads_nothing_first &&
				     (helped || link == REQUIRES_WHEELS);
	}
}

static void find_gpu_sites(struct image_model *model)
{
	struct map seen = {0};

	vec_each(file, &model->cuda_files)
		if ((*file)->site_packages && (*file)->role != ROLE_TOOLING &&
		    map_mark(model->arena, &seen, (*file)->site_packages))
			vec_push(model->arena, &model->gpu_sites, (*file)->site_packages);
	vec_each(framework, &model->frameworks)
		if (framework->package->manager == PACKAGE_WHEEL &&
		    map_mark(model->arena, &seen, framework->package->root))
			vec_push(model->arena, &model->gpu_sites, framework->package->root);
	if (model->gpu_sites.count > LIMIT_FRAMEWORKS) {
		model->gpu_sites.count = 0;
		model->past_limit = "Python environments";
	}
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
	find_gpu_sites(model);
}
