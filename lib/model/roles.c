/* Which binaries are CUDA files, the component of each, and how much it matters. docs/rules.md states how. */
#include "model/classify.h"

static bool links_to_cuda(const struct stack *stack, const struct unit *unit)
{
	vec_each(name, &unit->binary->needed)
		if (stack_known_name(stack, *name) || stack_driver_library(stack, *name) ||
		    stack_board_library(stack, *name))
			return true;
	return false;
}

static bool mentions_cuda(const struct stack *stack, const struct unit *unit)
{
	vec_each(name, &unit->binary->dlopen_names)
		if (stack_known_name(stack, *name) || stack_driver_library(stack, *name))
			return true;
	return false;
}

/* False if it only has library names among its strings, which it may never open. */
static bool surely_cuda(const struct stack *stack, const struct unit *unit)
{
	return unit->binary->modules.count || unit->binary->static_runtime || links_to_cuda(stack, unit);
}

static bool is_cuda_file(const struct stack *stack, const struct unit *unit)
{
	const struct known_library *known = unit->known;

	if (unit->driver_copy != COPY_NONE)
		return false;
	if (known && (known->nvidia || (known->role == ROLE_REQUIRED && known->package)))
		return true;
	return surely_cuda(stack, unit) || mentions_cuda(stack, unit);
}

static void join_component(struct stack *stack, struct map *by_package, struct unit *unit)
{
	const struct package *const *package = &unit->node->package;
	struct component *component = *package ? map_get_bytes(by_package, package, sizeof(*package)) : NULL;

	if (!component) {
		component = arena_object(stack->arena, struct component);
		*component = (struct component){.index = stack->components.count,
						.package = *package,
						.name = *package ? (*package)->name : unit->node->name,
						.known = unit->known_package};
		vec_push(stack->arena, &stack->components, component);
		if (*package)
			map_put_bytes(stack->arena, by_package, package, sizeof(*package), component);
	}
	unit->component = component;
	unit->only_mentions = !unit->known && !surely_cuda(stack, unit);
	component->back_ends += unit->has_kernels || unit_needs_core_library(stack, unit);
	vec_push(stack->arena, &component->units, unit);
	vec_push(stack->arena, &stack->cuda_units, unit);
}

/* True for the one file through which a Python package with no kernels reaches CUDA's libraries. */
static bool is_only_back_end(const struct stack *stack, const struct unit *unit)
{
	return unit->component->back_ends == 1 && unit_needs_core_library(stack, unit);
}

static enum role general_role(const struct stack *stack, const struct unit *unit)
{
	if (!unit_is_elf(unit))
		return unit->node->package || unit->site_packages ? ROLE_OPTIONAL : ROLE_REQUIRED;
	if (unit->only_mentions)
		return ROLE_OPTIONAL;
	/* The part that was not read may hold kernels. */
	if (unit->has_kernels || unit->makes_ptx || unit->binary->unread)
		return ROLE_REQUIRED;
	if (unit->site_packages)
		return is_only_back_end(stack, unit) ? ROLE_REQUIRED : ROLE_OPTIONAL;
	/* A package's library with no kernels matters when a program loads it. */
	return unit->node->package && unit->binary->format == BINARY_LIBRARY ? ROLE_OPTIONAL : ROLE_REQUIRED;
}

static void assign_role(const struct stack *stack, struct unit *unit)
{
	const struct known_place *place = libraries_find_place(&stack->facts->libraries, unit->path);
	const struct known_package *package = unit->known_package;
	bool in_toolkit = (place && place->toolkit) || (package && package->nvidia && !unit->known);

	unit->foreign = unit->binary->cpu != CPU_UNKNOWN && unit->binary->cpu != stack->cpu;
	unit->nvidia = unit->known ? unit->known->nvidia : in_toolkit;
	if (unit->binary->format == BINARY_OBJECT) {
		unit->role = ROLE_TOOLING;
	} else if (place && !place->toolkit) {
		unit->role = place->role;
	} else if (unit->known && unit->known->role != ROLE_NONE) {
		/* A CPU build of a framework can have the same core file, with nothing but names in it. */
		bool real = unit->known->role != ROLE_REQUIRED || unit->known->package || surely_cuda(stack, unit);

		unit->role = real ? unit->known->role : ROLE_OPTIONAL;
		unit->warns = unit->known->warns;
	} else if (package && package->role != ROLE_NONE && !package->nvidia) {
		unit->role = package->role;
		unit->warns = package->warns && unit->has_kernels;
	} else if (in_toolkit) {
		unit->role = unit->binary->format == BINARY_LIBRARY ? ROLE_SIDE : ROLE_TOOLING;
	} else {
		unit->role = general_role(stack, unit);
	}
	if (stack->is_lone && unit->binary->format != BINARY_OBJECT && unit->role != ROLE_CORE)
		unit->role = ROLE_REQUIRED;
}

/* It links to a framework's back end that the image lacks, and that its package does not ask for. */
static bool serves_absent_framework(const struct stack *stack, const struct unit *unit)
{
	vec_each(name, &unit->binary->needed) {
		const struct known_package *framework =
			stack_named(stack, *name)->count
				? NULL
				: libraries_find_framework(&stack->facts->libraries, library_stem(stack->arena, *name));
		bool asked_for = false;

		if (!framework)
			continue;
		vec_each(own_name, &framework->names)
			asked_for |= strings_contain(&unit->node->package->requires, *own_name);
		return !asked_for;
	}
	return false;
}

/* A wheel with kernels of its own may ship operators for several frameworks, which load only beside those. */
static void find_framework_plugins(struct stack *stack, const struct component *component)
{
	struct units plugins = {0};
	bool stands_alone = false;

	vec_each(unit, &component->units) {
		if ((*unit)->role != ROLE_REQUIRED || (*unit)->known)
			continue;
		if (serves_absent_framework(stack, *unit))
			vec_push(stack->arena, &plugins, *unit);
		else
			stands_alone |= (*unit)->has_kernels;
	}
	if (stands_alone)
		vec_each(unit, &plugins)
			(*unit)->role = ROLE_OPTIONAL;
}

static void find_dependents(struct stack *stack)
{
	struct map dependents = {0};

	vec_each(package, &stack->inventory->packages)
		vec_each(name, &(*package)->requires)
			map_put(stack->arena, &dependents, *name, (*package)->name);
	vec_each(component, &stack->components)
		if ((*component)->package)
			(*component)->wanted_by = map_get(&dependents, (*component)->name);
}

void classify_roles(struct stack *stack)
{
	struct map by_package = {0};

	vec_each(unit, &stack->units)
		if (is_cuda_file(stack, *unit))
			join_component(stack, &by_package, *unit);
	vec_each(unit, &stack->cuda_units)
		assign_role(stack, *unit);
	vec_each(component, &stack->components)
		if (stack->is_root && (*component)->package && (*component)->package->manager == PACKAGE_WHEEL)
			find_framework_plugins(stack, *component);
	find_dependents(stack);
}
