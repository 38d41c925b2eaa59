/* Which binaries are CUDA files, the component of each, and how much it matters. docs/rules.md states how. */
#include "model/classify.h"

static bool links_to_cuda(const struct image_model *model, const struct binary_file *file)
{
	vec_each(name, &file->binary->needed)
		if (model_known_name(model, *name) || model_driver_library(model, *name) ||
		    model_board_library(model, *name))
			return true;
	return false;
}

static bool mentions_cuda(const struct image_model *model, const struct binary_file *file)
{
	vec_each(name, &file->binary->dlopen_names)
		if (model_known_name(model, *name) || model_driver_library(model, *name))
			return true;
	return false;
}

/* False if it only has library names among its strings, which it may never open. */
static bool surely_cuda(const struct image_model *model, const struct binary_file *file)
{
	return file->binary->modules.count || file->binary->static_runtime || links_to_cuda(model, file);
}

static bool is_cuda_file(const struct image_model *model, const struct binary_file *file)
{
	const struct known_library *known = file->known;

	if (file->driver_copy != COPY_NONE)
		return false;
	if (known && (known->nvidia || (known->role == ROLE_REQUIRED && known->package)))
		return true;
	return surely_cuda(model, file) || mentions_cuda(model, file);
}

static void join_component(struct image_model *model, struct map *by_package, struct binary_file *file)
{
	const struct package *const *package = &file->node->package;
	struct component *component = *package ? map_get_bytes(by_package, package, sizeof(*package)) : NULL;

	if (!component) {
		component = arena_object(model->arena, struct component);
		*component = (struct component){.index = model->components.count,
						.package = *package,
						.name = *package ? (*package)->name : file->node->name,
						.known = file->known_package};
		vec_push(model->arena, &model->components, component);
		if (*package)
			map_put_bytes(model->arena, by_package, package, sizeof(*package), component);
	}
	file->component = component;
	file->only_mentions = !file->known && !surely_cuda(model, file);
	component->back_ends += file->has_kernels || file_needs_core_library(model, file);
	vec_push(model->arena, &component->files, file);
	vec_push(model->arena, &model->cuda_files, file);
}

/* True for the one file through which a Python package with no kernels reaches CUDA's libraries. */
static bool is_only_back_end(const struct image_model *model, const struct binary_file *file)
{
	return file->component->back_ends == 1 && file_needs_core_library(model, file);
}

static enum role general_role(const struct image_model *model, const struct binary_file *file)
{
	if (!file_is_elf(file))
		return file->node->package || file->site_packages ? ROLE_OPTIONAL : ROLE_REQUIRED;
	if (file->only_mentions)
		return ROLE_OPTIONAL;
	/* The part that was not read may hold kernels. */
	if (file->has_kernels || file->makes_ptx || file->binary->unread)
		return ROLE_REQUIRED;
	if (file->site_packages)
		return is_only_back_end(model, file) ? ROLE_REQUIRED : ROLE_OPTIONAL;
	/* A package's library with no kernels matters when a program loads it. */
	return file->node->package && file->binary->format == BINARY_LIBRARY ? ROLE_OPTIONAL : ROLE_REQUIRED;
}

static void assign_role(const struct image_model *model, struct binary_file *file)
{
	const struct known_place *place = libraries_find_place(&model->facts->libraries, file->path);
	const struct known_package *package = file->known_package;
	bool in_toolkit = (place && place->toolkit) || (package && package->nvidia && !file->known);

	file->foreign = file->binary->cpu != CPU_UNKNOWN && file->binary->cpu != model->cpu;
	file->nvidia = file->known ? file->known->nvidia : in_toolkit;
	if (file->binary->format == BINARY_OBJECT) {
		file->role = ROLE_TOOLING;
	} else if (place && !place->toolkit) {
		file->role = place->role;
	} else if (file->known && file->known->role != ROLE_NONE) {
		/* A CPU build of a framework can have the same core file, with nothing but names in it. */
		bool real = file->known->role != ROLE_REQUIRED || file->known->package || surely_cuda(model, file);

		file->role = real ? file->known->role : ROLE_OPTIONAL;
		file->warns = file->known->warns;
	} else if (package && package->role != ROLE_NONE && !package->nvidia) {
		file->role = package->role;
		file->warns = package->warns && file->has_kernels;
	} else if (in_toolkit) {
		file->role = file->binary->format == BINARY_LIBRARY ? ROLE_SIDE : ROLE_TOOLING;
	} else {
		file->role = general_role(model, file);
	}
	if (model->is_lone && file->binary->format != BINARY_OBJECT && file->role != ROLE_CORE)
		file->role = ROLE_REQUIRED;
}

/* It links to a framework's back end that the image lacks, and that its package does not ask for. */
static bool serves_absent_framework(const struct image_model *model, const struct binary_file *file)
{
	vec_each(name, &file->binary->needed) {
		const struct known_package *framework =
			model_named(model, *name)->count
				? NULL
				: libraries_find_framework(&model->facts->libraries, library_stem(model->arena, *name));
		bool asked_for = false;

		if (!framework)
			continue;
		vec_each(own_name, &framework->names)
			asked_for |= strings_contain(&file->node->package->requires, *own_name);
		return !asked_for;
	}
	return false;
}

/* A wheel with kernels of its own may ship operators for several frameworks, which load only beside those. */
static void find_framework_plugins(struct image_model *model, const struct component *component)
{
	struct binary_files plugins = {0};
	bool stands_alone = false;

	vec_each(file, &component->files) {
		if ((*file)->role != ROLE_REQUIRED || (*file)->known)
			continue;
		if (serves_absent_framework(model, *file))
			vec_push(model->arena, &plugins, *file);
		else
			stands_alone |= (*file)->has_kernels;
	}
	if (stands_alone)
		vec_each(file, &plugins)
			(*file)->role = ROLE_OPTIONAL;
}

static void find_dependents(struct image_model *model)
{
	struct map dependents = {0};

	vec_each(package, &model->inventory->packages)
		vec_each(name, &(*package)->requires)
			map_put(model->arena, &dependents, *name, (*package)->name);
	vec_each(component, &model->components)
		if ((*component)->package)
			(*component)->wanted_by = map_get(&dependents, (*component)->name);
}

void classify_roles(struct image_model *model)
{
	struct map by_package = {0};

	vec_each(file, &model->files)
		if (is_cuda_file(model, *file))
			join_component(model, &by_package, *file);
	vec_each(file, &model->cuda_files)
		assign_role(model, *file);
	vec_each(component, &model->components)
		if (model->is_root && (*component)->package && (*component)->package->manager == PACKAGE_WHEEL)
			find_framework_plugins(model, *component);
	find_dependents(model);
}
