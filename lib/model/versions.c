/* A binary's own version, and the CUDA version that it was built with. */
#include <string.h>

#include "base/path.h"
#include "device/coverage.h"
#include "model/classify.h"

/* A real libcuda is over 10 MB, and a stub about 100 KB. */
static const uint64_t largest_stub = 1 << 20;

static struct version version_after(const char *text, const char *marker)
{
	const char *found = text ? strstr(text, marker) : NULL;

	return version_prefix(found ? found + strlen(marker) : NULL);
}

static struct version tensorrt_version(struct arena *arena, const struct binary *binary)
{
	vec_each(symbol, &binary->exports) {
		const char *numbers = string_after(*symbol, "tensorrt_version_");

		if (numbers) {
			struct strings fields = strings_split(arena, numbers, "_");

			return version_prefix(strings_join(arena, &fields, "."));
		}
	}
	return (struct version){0};
}

/* False for a copy that another project bundles, whose package's version says nothing of it. */
static bool packaged_by_vendor(const struct unit *unit)
{
	const struct package *package = unit->node->package;
	const char *name = string_after(unit->stem, "lib");

	if (!package || !name)
		return false;
	if (package->manager == PACKAGE_WHEEL && string_starts(package->name, "nvidia-"))
		return !strstr(unit->path, ".libs/");
	char start[6] = "";

	strncpy(start, name, sizeof(start) - 1);
	return strcasestr(package->name, start) ||
	       (unit->known && unit->known->title && strcasestr(package->name, unit->known->title));
}

static struct version own_version(struct arena *arena, const struct unit *unit)
{
	struct version named = soname_version(unit->node->name);
	struct version exported = tensorrt_version(arena, unit->binary);
	bool beyond_soname = named.count > soname_version(unit->binary->soname).count;

	if (named.count >= 3 || (beyond_soname && named.count == 2))
		return named;
	if (version_known(exported))
		return exported;
	bool in_toolkit =
		unit->known && unit->known->toolkit_version && unit->known_package && unit->known_package->nvidia;

	if (unit->node->package && (in_toolkit || packaged_by_vendor(unit)))
		return version_prefix(unit->node->package->version);
	return named;
}

static struct version cuda_of_modules(const struct facts *facts, const struct binary *binary)
{
	struct version isa = {0};

	if (version_known(binary->toolkit))
		return binary->toolkit;
	vec_each(module, &binary->modules)
		vec_each(code, &module->codes)
			if (code->kind == CODE_PTX && version_compare(code->isa, isa) > 0)
				isa = code->isa;
	if (!version_known(isa))
		return isa;
	const struct toolkit *toolkit = facts_toolkit_for_isa(facts, isa);

	return toolkit ? toolkit->cuda : facts->toolkits.items[facts->toolkits.count - 1].cuda;
}

/* "-cu12", "-cuda12x" and "-cuda-12" in a name, or "+cuda12.8" in a version. */
static struct version cuda_of_package(const struct package *package)
{
	static const char *const markers[] = {"-cu", "-cuda", "-cuda-"};

	if (!package)
		return (struct version){0};
	array_each(marker, markers) {
		struct version named = version_after(package->name, *marker);

		if (named.field[0] >= 10 && named.field[0] < 100)
			return version_of(named.field[0], 0);
	}
	struct version tagged = version_after(package->version, "+cuda");

	return version_known(tagged) ? version_of(tagged.field[0], 0) : tagged;
}

/* What its own soname, or those of the libraries that it needs, say. */
static struct version cuda_of_sonames(const struct stack *stack, const struct unit *unit)
{
	struct version cuda = {0};

	if (unit->known)
		cuda = library_cuda(unit->known, unit->binary->soname ? unit->binary->soname : unit->node->name);
	vec_each(name, &unit->binary->needed) {
		const struct known_library *known = stack_known_name(stack, *name);
		struct version needed = known ? library_cuda(known, *name) : (struct version){0};

		if (known && version_known(needed) && (!version_known(cuda) || known->runtime))
			cuda = needed;
	}
	return cuda;
}

static struct version cuda_version(const struct stack *stack, const struct unit *unit)
{
	struct version declared = cuda_of_sonames(stack, unit);
	struct version built = cuda_of_modules(stack->facts, unit->binary);

	if (unit->known && unit->known->toolkit_version && unit->version.count >= 2)
		return version_cut(unit->version, 2);
	/* A library of NVIDIA's can hold a few cubins from another major than the runtime that it was built for. */
	if (!version_known(declared) && (unit->known || !version_known(built)))
		declared = cuda_of_package(unit->node->package);
	if (version_known(built) && (!version_known(declared) || built.field[0] == declared.field[0]))
		return version_compare(built, declared) > 0 ? built : declared;
	return declared;
}

static bool uses_runtime(const struct stack *stack, const struct unit *unit)
{
	if (unit->binary->static_runtime || (unit->known && unit->known->role == ROLE_CORE))
		return true;
	vec_each(module, &unit->binary->modules)
		if (string_equal(module->section, FATBIN_SECTION))
			return true;
	vec_each(name, &unit->binary->needed) {
		const struct known_library *known = stack_known_name(stack, *name);

		if (known && known->role == ROLE_CORE)
			return true;
	}
	return false;
}

static bool imports_any(const struct binary *binary, const struct strings *globs)
{
	vec_each(symbol, &binary->imports)
		if (globs_match(globs, *symbol))
			return true;
	return false;
}

static bool makes_ptx(const struct libraries *names, const struct binary *binary)
{
	return imports_any(binary, &names->get_ptx) && imports_any(binary, &names->load_ptx) &&
	       !imports_any(binary, &names->get_machine_code);
}

static enum driver_copy driver_copy(const struct stack *stack, const struct unit *unit)
{
	const struct binary *binary = unit->binary;

	if (binary->format != BINARY_LIBRARY ||
	    !stack_driver_library(stack, binary->soname ? binary->soname : unit->node->name))
		return COPY_NONE;
	if (strstr(unit->path, "/stubs/"))
		return COPY_STUB;
	/* A whole driver has the same note, and NVML beside it. */
	if (strstr(unit->path, "compat") || (binary->compat && !node_child(unit->node->parent, "libnvidia-ml.so.1")))
		return COPY_COMPAT;
	bool numbered = soname_version(unit->node->name).count >= 2;

	if (!numbered && !binary->compat && unit->node->content->size < largest_stub)
		return COPY_STUB;
	return COPY_BAKED;
}

void classify_versions(struct stack *stack)
{
	vec_each(item, &stack->units) {
		struct unit *unit = *item;

		unit->driver_copy = driver_copy(stack, unit);
		unit->version = own_version(stack->arena, unit);
		if (unit->driver_copy != COPY_NONE) {
			vec_push(stack->arena, &stack->driver_copies, unit);
			continue;
		}
		unit->cuda = cuda_version(stack, unit);
		unit->makes_ptx = makes_ptx(&stack->facts->libraries, unit->binary);
		unit->picks_target = unit->makes_ptx && imports_any(unit->binary, &stack->facts->libraries.ask_targets);
		unit->uses_runtime = uses_runtime(stack, unit);
		vec_each(module, &unit->binary->modules)
			unit->has_kernels |= module_counts(unit->binary, module);
	}
}
