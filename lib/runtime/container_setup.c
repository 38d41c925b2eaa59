#include "runtime/container_setup.h"

#include <assert.h>
#include <string.h>

#include "base/path.h"
#include "device/jit.h"

static const char runtime_compat[] = "/usr/local/cuda/compat";
static const char orin_compat[] = "/usr/local/cuda/compat_orin";
static const char ngc_compat[] = "/usr/local/cuda/compat/lib.real";
/* The files that the CDI hook adds to ld.so.conf.d. */
static const char hook_compat_file[] = "/etc/ld.so.conf.d/00-compat-*.conf";
static const char hook_driver_file[] = "/etc/ld.so.conf.d/00-nvcr-*.conf";
static const char tegra_driver_file[] = "/etc/ld.so.conf.d/nvidia-tegra.conf";

bool launch_rebuilds_cache(enum launch launch)
{
	return launch != LAUNCH_GKE && launch != LAUNCH_APPTAINER;
}

/* Enters a folder where a file of this name would sort, or first of all if `file` is NULL. */
static void add_cache_folder(struct arena *arena, struct search *search, const char *path, const char *file)
{
	struct cache_folder added = {path, file ? file : "the container runtime"};
	struct cache_folders folders = {0};

	vec_each(folder, &search->cache) {
		if (added.path &&
		    (!file || (path_within(folder->file, "/etc/ld.so.conf.d") && strcmp(folder->file, file) > 0))) {
			vec_push(arena, &folders, added);
			added.path = NULL;
		}
		vec_push(arena, &folders, *folder);
	}
	if (added.path)
		vec_push(arena, &folders, added);
	search->cache = folders;
}

static void extend_library_path(struct arena *arena, struct search *search, const char *first, const char *last)
{
	struct strings path = {0};

	if (first)
		vec_push(arena, &path, first);
	vec_each(folder, &search->library_path)
		vec_push(arena, &path, *folder);
	if (last)
		vec_push(arena, &path, last);
	search->library_path = path;
}

/* With no ldconfig at the start, the cache cannot know of the host's folder. */
static void forget_cached_folder(struct arena *arena, struct search *search, const char *path)
{
	struct cache_folders folders = {0};

	vec_each(folder, &search->cache)
		if (!string_equal(path_clean(arena, folder->path), path))
			vec_push(arena, &folders, *folder);
	search->cache = folders;
}

static void mount_driver(struct arena *arena, struct search *search, const struct host *host, enum launch launch)
{
	bool debian = inventory_find(search->stack->inventory, "/etc/debian_version") && cpu_triplet(host->cpu);

	if (launch == LAUNCH_GKE) {
		search->host_folder = "/usr/local/nvidia/lib64";
		forget_cached_folder(arena, search, search->host_folder);
	} else if (launch == LAUNCH_APPTAINER) {
		search->host_folder = "/.singularity.d/libs";
		extend_library_path(arena, search, NULL, search->host_folder);
	} else if (host->jetson && host->jetson->library_folder) {
		search->host_folder = path_clean(arena, host->jetson->library_folder);
		add_cache_folder(arena, search, search->host_folder, tegra_driver_file);
	} else {
		search->host_folder =
			debian ? arena_printf(arena, "/usr/lib/%s", cpu_triplet(host->cpu)) : "/usr/lib64";
		search->host_driver = host->wsl ? (struct version){0} : host->driver;
		add_cache_folder(arena, search, search->host_folder, launch == LAUNCH_CDI ? hook_driver_file : NULL);
	}
}

/* No version of the toolkit looks at the GPU's brand. */
static bool runtime_enables(const struct stack *stack, const struct unit *copy, const struct host *host,
			    enum launch launch)
{
	const struct compat_note *note = copy->binary->compat;

	if (host->jetson)
		return note && compat_outcome(stack, copy, host) == DRIVER_COMPAT;
	if (launch == LAUNCH_CDI && note)
		return compat_accepts(stack, copy, host->driver.field[0]) &&
		       version_compare(copy->version, host->driver) > 0;
	return copy->version.field[0] > host->driver.field[0];
}

static const struct unit *switch_by_runtime(struct arena *arena, struct start *start, const struct host *host)
{
	const struct stack *stack = start->search.stack;
	const char *folders[] = {runtime_compat, host->jetson ? orin_compat : NULL};

	if (!launch_rebuilds_cache(start->launch) || host->wsl)
		return NULL;
	array_each(folder, folders) {
		const struct unit *copy = *folder ? compat_in_folder(stack, *folder) : NULL;

		if (copy && runtime_enables(stack, copy, host, start->launch)) {
			add_cache_folder(arena, &start->search, *folder,
					 start->launch == LAUNCH_CDI ? hook_compat_file : NULL);
			return copy;
		}
	}
	return NULL;
}

/* NGC's start-up script tries its compat library first, and uses it only if it works. */
static const struct unit *switch_by_shell(struct arena *arena, struct start *start, const struct links *links,
					  const struct host *host)
{
	const struct unit *copy = compat_in_folder(start->search.stack, ngc_compat);
	enum driver_state state = copy ? compat_outcome(start->search.stack, copy, host) : DRIVER_NOT_FOUND;

	if (state != DRIVER_COMPAT && state != DRIVER_NO_BRAND)
		return NULL;
	if (!links->entry.through_shell || start->launch == LAUNCH_APPTAINER) {
		start->idle_compat = copy;
		return NULL;
	}
	extend_library_path(arena, &start->search, ngc_compat, NULL);
	return copy;
}

static bool has_jit_beside(const struct unit *copy)
{
	vec_each(child, &copy->node->parent->children)
		if (string_starts((*child)->name, "libnvidia-ptxjitcompiler.so") && node_binary(node_follow(*child)))
			return true;
	return false;
}

static void load_driver(struct arena *arena, struct start *start, const struct links *links, const struct host *host,
			bool host_driver_only)
{
	const struct stack *stack = start->search.stack;
	const struct unit *by_runtime = host_driver_only ? NULL : switch_by_runtime(arena, start, host);
	const struct unit *by_shell = host_driver_only ? NULL : switch_by_shell(arena, start, links, host);

	start->choice = search_library(arena, &start->search, links->driver_requester, "libcuda.so.1");
	if (start->choice.kind != CHOICE_IMAGE) {
		start->state = start->choice.kind == CHOICE_HOST     ? DRIVER_HOST
			       : start->choice.kind == CHOICE_BROKEN ? DRIVER_EMPTY
								     : DRIVER_NOT_FOUND;
		return;
	}
	start->copy = stack_unit(stack, start->choice.node);
	assert(start->copy);
	start->state = compat_outcome(stack, start->copy, host);
	if (start->copy == by_shell)
		start->switched_by = SWITCH_SHELL;
	else if (start->copy == by_runtime && start->choice.reason == REASON_CACHE)
		start->switched_by = SWITCH_RUNTIME;
	if (start->state != DRIVER_HOST && driver_works(start->state) &&
	    version_known(compat_cuda(stack, start->copy))) {
		start->device.cuda = compat_cuda(stack, start->copy);
		start->lacks_jit = !has_jit_beside(start->copy);
	}
}

struct start start_container(struct arena *arena, const struct links *links, const struct host *host,
			     enum launch launch, bool host_driver_only)
{
	const struct stack *stack = links->search.stack;
	const struct strings *env = &links->options.env;
	struct start start = {
		.launch = launch,
		.admission = {.all_capabilities = true},
		.search = links->search,
		.device =
			{
				.sm = host->gpu.sm,
				.cuda = version_cut(host->driver_cuda, 2),
				.force_jit = jit_is_forced(env),
				.disable_jit = jit_is_disabled(env),
				.unified_tegra = host->jetson && host->jetson->unified,
			},
	};

	if (!stack->is_root)
		return start;
	bool configured = stack->inventory->image.config.present;

	if (configured || host->env.count)
		start.admission = admission_decide(arena, stack->facts, env, host, launch);
	mount_driver(arena, &start.search, host, launch);
	load_driver(arena, &start, links, host, host_driver_only);
	return start;
}
