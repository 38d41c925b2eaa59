/* Which libcuda is loaded: forward-compat, compat-*, stub-driver, bundled-driver, driver-not-found. */
#include <string.h>

#include "base/path.h"
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

/* "the container runtime switches it on", "it wins through LD_LIBRARY_PATH" */
static const char *say_why_loaded(const struct scene *scene)
{
	if (scene->start->switched_by == SWITCH_RUNTIME)
		return "the container runtime switches it on";
	if (scene->start->switched_by == SWITCH_SHELL)
		return "the image's start-up script switches it on";
	return say(scene, "it is found before the host's (%s)", choice_reason(scene->arena, &scene->start->choice));
}

/* How to let the host's driver win. */
static const char *say_removal(const struct scene *scene)
{
	const struct choice *choice = &scene->start->choice;
	const char *folder = path_folder(scene->arena, choice->path);

	if (scene->start->switched_by == SWITCH_RUNTIME)
		return say(scene, "remove the compat folder with `RUN rm -rf %s/*`", say_path(scene, folder));
	if (choice->reason == REASON_LIBRARY_PATH && (strstr(folder, "compat") || strstr(folder, "stubs")))
		return say(scene, "take %s out of LD_LIBRARY_PATH", folder);
	if (choice->reason == REASON_CACHE && choice->detail && *choice->detail == '/' &&
	    (strstr(folder, "compat") || strstr(folder, "stubs")))
		return say(scene, "take %s out of %s", folder, choice->detail);
	return say(scene, "remove it with `RUN rm %s/libcuda.so.*`", say_path(scene, folder));
}

static const char *say_copy(const struct scene *scene, const struct unit *copy)
{
	const char *kind = copy->driver_copy == COPY_COMPAT ? "forward-compatibility driver" : "driver library";

	if (compat_is_tegra(copy))
		return say(scene, "Jetson's %s for CUDA %s", kind, version_string(compat_cuda(scene->stack, copy)));
	return say(scene, "%s %s", kind, version_string(copy->version));
}

static const char *say_host_driver(const struct scene *scene)
{
	const struct host *host = scene->host;

	if (host->jetson)
		return say(scene, "JetPack %s", version_string(host->jetson->jetpack));
	return host->wsl ? "WSL2's driver" : say(scene, "the host's driver %s", version_string(host->driver));
}

static struct account tell_compat(const struct scene *scene, const struct cause *first, const struct group *group)
{
	enum driver_state state = scene->start->state;
	struct account account = {
		.title = say(scene, "Runs on the image's CUDA %s driver", version_string(scene->start->device.cuda)),
		.message = say(scene, "The image has the %s, and %s.", say_copy(scene, first->unit),
			       say_why_loaded(scene)),
	};

	if (state == DRIVER_NO_BRAND) {
		account.message = say(scene,
				      "%s That works on data-center GPUs and fails with error 804 on GeForce, and %s "
				      "does not say which this is.",
				      account.message, scene->host->gpu.name);
		account.fix = "name the GPU's model, or give the host a `brand`.";
	} else if (state == DRIVER_UNPROVEN) {
		account.message =
			say(scene, "%s NVIDIA does not list it for %s.", account.message, say_host_driver(scene));
		account.fix = say_either(scene, say_removal(scene));
	}
	return account;
}

static struct account tell_idle_compat(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.title = "Forward compatibility stays off",
		.message = say(scene,
			       "The image's %s would work here, but its start-up script switches it on, and that runs "
			       "only through the image's own entrypoint or a shell.",
			       say_copy(scene, first->unit)),
		.fix = say(scene,
			   "keep the entrypoint (in a Pod, set `args:` and not `command:`), or put %s first in "
			   "LD_LIBRARY_PATH.",
			   path_folder(scene->arena, first->unit->path)),
	};
}

static struct account tell_unusable(const struct scene *scene, const struct cause *first, const struct group *group)
{
	enum driver_state state = scene->start->state;
	const char *problem = say(scene, "It does not accept %s", say_host_driver(scene));

	if (state == DRIVER_INELIGIBLE)
		problem = say(scene, "It works on data-center GPUs, and not on the %s", scene->host->gpu.name);
	else if (state == DRIVER_DROPPED_GPU)
		problem = say(scene, "That branch no longer supports sm_%u", scene->host->gpu.sm);
	else if (state == DRIVER_TOO_OLD)
		problem = say(scene, "It is older than %s, and cannot work with it", say_host_driver(scene));
	return (struct account){
		.message = say(scene, "This is the %s, and %s. %s.", say_copy(scene, first->unit),
			       say_why_loaded(scene), problem),
		.fix = say_either(scene, say_removal(scene), say_driver(scene, group)),
	};
}

static struct account tell_stub(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene, "This is the toolkit's link-time stub. As %s, %s.", scene->start->choice.path,
			       say_why_loaded(scene)),
		.fix = say(scene, "%s. For linking, LIBRARY_PATH is enough.", say_removal(scene)),
	};
}

static struct account tell_empty(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene, "This file is empty or not a library, and %s. The loader gives up there.",
			       say_why_loaded(scene)),
		.fix = say_either(scene, say_removal(scene)),
	};
}

static struct account tell_not_found(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const char *folder = scene->start->search.host_folder;

	return (struct account){
		.title = "The host's driver is not found",
		.message = say(
			scene,
			"It is mounted at %s, which is not on LD_LIBRARY_PATH, and nothing runs ldconfig at the start.",
			folder),
		.fix = say(scene, "add %s.", say_library_path(scene, folder)),
	};
}

/* The runtime compares versions before the copy talks to the kernel driver. */
static unsigned mismatch_error(const struct scene *scene, const struct unit *copy)
{
	struct version cuda = compat_cuda(scene->stack, copy);

	vec_each(process, &scene->links->processes)
		if ((*process)->stake == STAKE_FULL && version_known(cuda) && (*process)->root->uses_runtime &&
		    (*process)->root->cuda.field[0] > cuda.field[0])
			return CUDA_INSUFFICIENT_DRIVER;
	return CUDA_DRIVER_MISMATCH;
}

static struct cause cause_of_state(const struct scene *scene)
{
	const struct start *start = scene->start;

	switch (start->state) {
	case DRIVER_COMPAT:
		return (struct cause){RULE_FORWARD_COMPAT, SEVERITY_NOTE, tell_compat};
	case DRIVER_UNPROVEN:
		return (struct cause){RULE_FORWARD_COMPAT, SEVERITY_WARN, tell_compat};
	case DRIVER_NO_BRAND:
		return (struct cause){RULE_FORWARD_COMPAT, SEVERITY_UNKNOWN, tell_compat};
	case DRIVER_NOT_FOUND:
		return (struct cause){RULE_DRIVER_NOT_FOUND, SEVERITY_FAIL, tell_not_found,
				      .cuda_error = CUDA_INSUFFICIENT_DRIVER};
	case DRIVER_EMPTY:
		return (struct cause){RULE_DRIVER_NOT_FOUND, SEVERITY_FAIL, tell_empty,
				      .path = node_path(scene->arena, start->choice.node),
				      .cuda_error = CUDA_INSUFFICIENT_DRIVER};
	case DRIVER_STUB:
		return (struct cause){RULE_STUB_DRIVER, SEVERITY_FAIL, tell_stub, .cuda_error = CUDA_STUB_LIBRARY};
	case DRIVER_INELIGIBLE:
		return (struct cause){RULE_COMPAT_UNSUPPORTED_GPU, SEVERITY_FAIL, tell_unusable,
				      .cuda_error = CUDA_COMPAT_UNSUPPORTED};
	case DRIVER_DROPPED_GPU:
		return (struct cause){RULE_COMPAT_UNSUPPORTED_GPU, SEVERITY_FAIL, tell_unusable,
				      .cuda_error = CUDA_NO_DEVICE};
	default:
		return (struct cause){start->copy->driver_copy == COPY_BAKED ? RULE_BUNDLED_DRIVER
									     : RULE_COMPAT_DRIVER_MISMATCH,
				      SEVERITY_FAIL, tell_unusable, .cuda_error = mismatch_error(scene, start->copy)};
	}
}

static struct account tell_baked(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const char *risk = scene->host->wsl
				   ? "On WSL2 the runtime mounts its own files there, and the container may not start "
				     "(\"file exists\")."
				   : "The host's copy wins here, but where this one does, CUDA fails with error 803.";

	return (struct account){
		.message = say(scene, "The image holds libraries of driver %s, which belong to the host. %s",
			       version_string(first->unit->version), risk),
		.fix = "do not install a driver package (libnvidia-compute, nvidia-driver, cuda-drivers) in the image.",
	};
}

static const struct account leftovers = {
	.message = "An empty leftover of the build machine's driver. The loader does not reach it.",
	.fix = "build without the NVIDIA runtime as Docker's default, or delete the file.",
};

static void check_bundled(const struct scene *scene, struct causes *causes)
{
	vec_each(item, &scene->stack->driver_copies) {
		const struct unit *copy = *item;

		bool vital = string_equal(copy->stem, "libcuda") || string_equal(copy->stem, "libnvidia-ml");

		if (copy->driver_copy == COPY_BAKED && vital && copy->binary->cpu == scene->stack->cpu &&
		    !stack_is_tooling_place(scene->stack, copy->path))
			cause_add(scene, causes,
				  (struct cause){RULE_BUNDLED_DRIVER, SEVERITY_WARN, tell_baked, .unit = copy});
	}
	vec_each(file, &scene->stack->inventory->libraries)
		if (file->node->type == ENTRY_FILE && !file->node->content->size &&
		    stack_driver_library(scene->stack, file->node->name))
			cause_add(scene, causes,
				  (struct cause){RULE_BUNDLED_DRIVER, SEVERITY_NOTE, .words = &leftovers,
						 .path = file->path});
}

static struct account tell_driver_needs(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct strings *missing = first->detail;

	return (struct account){
		.title = "The host's driver cannot load",
		.message =
			say(scene, "Its libcuda.so.1 needs %s from the image, and the loader cannot find that there.",
			    say_list(scene, missing, missing->count)),
		.fix = "copy those files of glibc too, or base the final stage on an image that has all of it.",
	};
}

/* The runtime brings the driver, but not the C library that it links to. */
static void check_driver_needs(const struct scene *scene, struct causes *causes)
{
	struct strings *missing = arena_object(scene->arena, struct strings);

	vec_each(name, &scene->facts->libraries.driver_needs)
		if (search_library(scene->arena, &scene->links->search, NULL, *name).kind != CHOICE_IMAGE)
			vec_push(scene->arena, missing, *name);
	if (missing->count && !scene->stack->musl && !scene->host->jetson)
		cause_add(scene, causes,
			  (struct cause){RULE_DRIVER_NOT_FOUND, SEVERITY_FAIL, tell_driver_needs, .detail = missing,
					 .cuda_error = CUDA_INSUFFICIENT_DRIVER});
}

void check_driver_in_effect(const struct scene *scene, struct causes *causes)
{
	const struct start *start = scene->start;

	if (!scene->stack->is_root || !uses_gpu(scene))
		return;
	if (start->state != DRIVER_HOST) {
		struct cause cause = cause_of_state(scene);

		cause.unit = start->copy;
		cause_add(scene, causes, cause);
	}
	check_driver_needs(scene, causes);
	if (start->idle_compat)
		cause_add(scene, causes,
			  (struct cause){RULE_FORWARD_COMPAT, SEVERITY_NOTE, tell_idle_compat,
					 .unit = start->idle_compat});
	/* A Jetson's runtime mounts the host's files over the image's. */
	if (driver_works(start->state) && !scene->host->jetson)
		check_bundled(scene, causes);
}
