/* What a Jetson supplies, and what it does not: host-library, and jetpack-mismatch for a needed library. */
#include <string.h>

#include "rules/checks.h"
#include "rules/phrases.h"

static struct account tell_supplied(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct strings names = {0};

	vec_each(cause, &group->causes)
		vec_push(scene->arena, &names, ((const struct fault *)(*cause)->detail)->edge->name);
	strings_sort(&names);
	return (struct account){
		.title = "The host must supply some libraries",
		.message = say(scene, "Not in the image, and %s by the NVIDIA runtime from the Jetson: %s.",
			       first->severity == SEVERITY_NOTE ? "mounted" : "by the name perhaps mounted",
			       say_list(scene, &names, 12)),
		.fix = "start the container with `--runtime nvidia`, on a host that has JetPack's packages for them "
		       "installed.",
	};
}

/* The JetPack's own copy has this soname. */
static bool jetpack_has(const struct scene *scene, const struct known_library *known, const char *name)
{
	const struct jetson_release *release = scene->host->jetson;
	const char *number = strstr(name, ".so."), *suffix = library_suffix(scene->arena, known, release->cuda);
	struct version own = known->jetpack == JETPACK_CUDNN      ? release->cudnn
			     : known->jetpack == JETPACK_TENSORRT ? release->tensorrt
								  : (struct version){0};

	if (!number)
		return true;
	number += strlen(".so.");
	if (suffix)
		return string_equal(suffix, number);
	return !version_known(own) || version_prefix(number).field[0] == own.field[0];
}

bool is_jetpack_library(const struct scene *scene, const struct edge *edge)
{
	const struct jetson_release *release = scene->host->jetson;
	const struct known_library *known = release ? stack_known_name(scene->stack, edge->name) : NULL;

	/* A Jetson mounts about 200 libraries, of which the facts name only the commonest. */
	if (release && !known)
		return string_starts(edge->name, "libnv") && !stack_named(scene->stack, edge->name)->count;
	return known && known->jetpack != JETPACK_NONE && (release->mounts_cuda || !scene->stack->is_root);
}

static struct account tell_other_jetpack(const struct scene *scene, const struct cause *first,
					 const struct group *group)
{
	const struct jetson_release *release = scene->host->jetson;

	return (struct account){
		.message = say(scene, "Needs %s. JetPack %s has CUDA %s, cuDNN %s and TensorRT %s.", first->key,
			       version_string(release->jetpack), version_string(release->cuda),
			       version_string(release->cudnn), version_string(release->tensorrt)),
		.error_text = say_cannot_open(scene, first->key),
		.fix = say(scene,
			   "rebuild it on JetPack %s, or link statically (`nvcc -cudart static` for the runtime).",
			   version_string(release->jetpack)),
	};
}

static void check_jetpack_need(const struct scene *scene, struct causes *causes, const struct process_fault *found)
{
	const struct fault *fault = found->fault;
	struct cause cause = {RULE_HOST_LIBRARY,   SEVERITY_NOTE,  tell_supplied,  ON_PROCESS,
			      fault->object->unit, found->process, .detail = fault};

	const struct known_library *known = stack_known_name(scene->stack, fault->edge->name);

	if (!known) {
		cause.severity = SEVERITY_WARN;
	} else if (!jetpack_has(scene, known, fault->edge->name)) {
		cause.rule = RULE_JETPACK_MISMATCH;
		cause.severity = SEVERITY_FAIL;
		cause.tell = tell_other_jetpack;
		cause.key = fault->edge->name;
	}
	cause_add(scene, causes, cause);
}

static struct account tell_not_on_tegra(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene, "Needs %s, a part of the desktop driver that JetPack %s does not have.",
			       first->key, version_string(scene->host->jetson->jetpack)),
		.error_text = say_cannot_open(scene, first->key),
		.fix = "use a build for Jetson, which reaches the video hardware through V4L2.",
	};
}

static void check_board_need(const struct scene *scene, struct causes *causes, const struct process_fault *found)
{
	const struct fault *fault = found->fault;
	const char *name = fault->edge->name;
	struct cause cause = {RULE_HOST_LIBRARY,   SEVERITY_NOTE,  tell_supplied,  ON_PROCESS,
			      fault->object->unit, found->process, .detail = fault};

	if (!scene->host->jetson->unified && globs_match(&scene->facts->libraries.not_on_tegra, name)) {
		cause.rule = RULE_MISSING_LIBRARY;
		cause.severity = SEVERITY_FAIL;
		cause.tell = tell_not_on_tegra;
		cause.key = name;
	} else if (stack_driver_library(scene->stack, name)) {
		return;
	}
	cause_add(scene, causes, cause);
}

void check_jetpack_libraries(const struct scene *scene, struct causes *causes)
{
	vec_each(found, &scene->links->faults) {
		const struct fault *fault = found->fault;

		if (!scene->host->jetson || found->soft)
			continue;
		if (fault->kind == FAULT_FROM_HOST && fault->edge->kind != EDGE_MAY_OPEN)
			check_board_need(scene, causes, found);
		else if (fault->kind == FAULT_MISSING && is_jetpack_library(scene, fault->edge))
			check_jetpack_need(scene, causes, found);
	}
}
