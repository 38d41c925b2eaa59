/* Which binaries are CUDA files, the component and role of each, and its need until something is seen to load it. */
#include "model/model.h"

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

static bool is_unread(const struct image_model *model, const struct binary_file *file)
{
	return file->binary->unread && (file->binary->cpu != CPU_OTHER || model->cpu == CPU_OTHER);
}

static bool is_cuda_file(const struct image_model *model, const struct binary_file *file)
{
	const struct known_library *known = file->known;

	if (file->driver_copy != COPY_NONE)
		return false;
	if (known && (known->nvidia || (known->role == ROLE_REQUIRED && known->package)))
		return true;
	return surely_cuda(model, file) || mentions_cuda(model, file) ||
	       (is_unread(model, file) && assumes(model->facts, ASSUME_UNREAD));
}

/* It links to a framework's back end that the image lacks, and that its package does not ask for. */
static bool serves_absent_framework(const struct image_model *model, const struct binary_file *file)
{
	if (!model->is_root || !file->node->package || file->node->package->manager != PACKAGE_WHEEL)
		return false;
	vec_each(name, &file->binary->needed) {
		const struct known_package *framework =
			model_named(model, *name)->count || (file->archive && map_get(&model->packed_libraries, *name))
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

static void join_component(struct image_model *model, struct map *by_package, struct binary_file *file)
{
	const struct package *const *package = &file->node->package;
	const void *owner = *package ? (const void *)*package : file->archive;
	struct component *component = owner ? map_get_bytes(by_package, &owner, sizeof(owner)) : NULL;

	if (!component) {
		component = arena_object(model->arena, struct component);
		*component = (struct component){.index = model->components.count,
						.package = *package,
						.name = *package ? (*package)->name : file->node->name,
						.known = file->known_package};
		vec_push(model->arena, &model->components, component);
		if (owner)
			map_put_bytes(model->arena, by_package, *package ? (const void *)package : &file->archive,
				      sizeof(owner), component);
	}
	file->component = component;
	file->only_mentions = !file->known && !surely_cuda(model, file) && !file->binary->unread;
	component->back_ends += file->has_kernels || file_needs_core_library(model, file);
	component->stands_alone |= file->has_kernels && !file->known && !serves_absent_framework(model, file);
	vec_push(model->arena, &component->files, file);
	vec_push(model->arena, &model->cuda_files, file);
}

static bool assumption_applies(const struct image_model *model, const struct binary_file *file,
			       enum assumption assumption)
{
	const struct component *component = file->component;
	bool library = file->binary->format == BINARY_LIBRARY, packaged = file->node->package || file->site_packages;

	switch (assumption) {
	case ASSUME_KERNEL_STORE:
		return !file_is_elf(file) && packaged;
	case ASSUME_PACKAGED_PROGRAM:
		return file->binary->format == BINARY_PROGRAM && file->site_packages;
	case ASSUME_UNREAD:
		return is_unread(model, file);
	case ASSUME_ONLY_GPU_FILE:
		return file->site_packages && component->package && component->files.count == 1 &&
		       !component->wanted_by;
	case ASSUME_ONLY_NAMES:
		return file->only_mentions;
	case ASSUME_ABSENT_FRAMEWORK:
		return component->stands_alone && serves_absent_framework(model, file);
	case ASSUME_HAS_KERNELS:
		return file->has_kernels || file->makes_ptx;
	case ASSUME_ONLY_BACK_END:
		return file->site_packages && file->node->package && component->back_ends == 1 &&
		       file_needs_core_library(model, file);
	case ASSUME_BINDING:
		return library && (packaged || (file->archive && component->files.count > 1));
	default:
		return assumption == ASSUME_LINKS_TO_CUDA;
	}
}

static void assume_role(const struct image_model *model, struct binary_file *file)
{
	file->default_need = (struct need_of){NEED_OPTIONAL, "nothing shows that it is used"};
	for (enum assumption row = 0; row <= ASSUME_LINKS_TO_CUDA; row++) {
		if (assumes(model->facts, row) && assumption_applies(model, file, row)) {
			file->default_need = assumed_need(row);
			break;
		}
	}
	file->role = file->default_need.need == NEED_REQUIRED ? ROLE_REQUIRED : ROLE_OPTIONAL;
}

static void set_known_role(struct binary_file *file, enum role role, bool warns)
{
	static const struct need_of needs[ROLE_COUNT] = {
		[ROLE_REQUIRED] = {NEED_REQUIRED, "known as the core of a framework"},
		[ROLE_CORE] = {NEED_OPTIONAL, "one of NVIDIA's libraries, and nothing was seen to load this copy"},
		[ROLE_SIDE] = {NEED_OPTIONAL, "one of NVIDIA's libraries, and nothing was seen to load this copy"},
		[ROLE_ALTERNATIVE] = {NEED_REQUIRED, "known as a back end"},
		[ROLE_OPTIONAL] = {NEED_OPTIONAL, "known as a part that loads only when asked for"},
		[ROLE_TOOLING] = {NEED_UNUSED, "known as a tool, a sample, a test or a cached copy"},
	};

	file->role = role;
	file->default_need = needs[role];
	if (warns && role == ROLE_OPTIONAL)
		file->default_need =
			(struct need_of){NEED_FEATURE, "known as an accelerator, and the rest runs without it"};
}

static void assign_role(const struct image_model *model, struct binary_file *file)
{
	const struct known_place *place = libraries_find_place(&model->facts->libraries, file->path);
	const struct known_package *package = file->known_package;
	bool in_toolkit = (place && place->toolkit) || (package && package->nvidia && !file->known);

	file->foreign = file->binary->cpu != CPU_UNKNOWN && file->binary->cpu != model->cpu;
	file->nvidia = file->known ? file->known->nvidia : in_toolkit;
	if (file->binary->format == BINARY_OBJECT)
		set_known_role(file, ROLE_TOOLING, false);
	else if (place && !place->toolkit)
		set_known_role(file, place->role, false);
	else if (file->known && file->known->role != ROLE_NONE)
		set_known_role(file, file->known->role, file->known->warns);
	else if (package && package->role != ROLE_NONE && !package->nvidia)
		set_known_role(file, package->role, package->warns && file->has_kernels);
	else if (in_toolkit)
		set_known_role(file, file->binary->format == BINARY_LIBRARY ? ROLE_SIDE : ROLE_TOOLING, false);
	else
		assume_role(model, file);
	if (model->is_lone && file->binary->format != BINARY_OBJECT) {
		file->role = file->role == ROLE_CORE ? ROLE_CORE : ROLE_REQUIRED;
		file->default_need = (struct need_of){NEED_REQUIRED, "the file that was given"};
	}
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

	vec_each(file, &model->files) {
		bool driver = (*file)->driver_copy == COPY_COMPAT || (*file)->driver_copy == COPY_BAKED;

		(*file)->default_need =
			driver ? (struct need_of){NEED_OPTIONAL, "it may take the place of the host's driver"}
			       : (struct need_of){NEED_UNUSED, "nothing was seen to load it"};
		if (is_cuda_file(model, *file))
			join_component(model, &by_package, *file);
	}
	find_dependents(model);
	vec_each(file, &model->cuda_files)
		assign_role(model, *file);
}
