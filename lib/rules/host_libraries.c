/* What the runtime brings into the container: missing-capability, and copies that shadow the driver's libraries. */
#include <string.h>

#include "base/path.h"
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct account tell_capability(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct fault *fault = first->detail;
	const char *name = fault ? fault->edge->name : "libcuda.so.1";
	const char *granted = strings_join(scene->arena, &scene->start->admission.capabilities, ",");

	return (struct account){
		.title = fault ? NULL : "The driver is not brought into the container",
		.message = say(
			scene,
			"%s %s, which the runtime brings only with the capability \"%s\". The container asks for %s.",
			!fault                             ? "CUDA needs"
			: first->severity == SEVERITY_FAIL ? "Needs"
							   : "May open",
			name, first->key, granted),
		.error_text = fault ? say_cannot_open(scene, name) : NULL,
		.fix = say(scene, "add `ENV NVIDIA_DRIVER_CAPABILITIES=%s`.",
			   say_path(scene, say(scene, "%s,%s", granted, first->key))),
	};
}

static struct account tell_shadowed(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct choice *choice = first->detail;

	return (struct account){
		.message = say(scene, "%s is loaded in place of the host's %s (%s).",
			       first->rule == RULE_STUB_DRIVER ? "This link-time stub" : "This copy", first->key,
			       choice_reason(scene->arena, choice)),
		.error_text = first->rule == RULE_BUNDLED_DRIVER && strstr(first->key, "-ml")
				      ? "Failed to initialize NVML: Driver/library version mismatch"
				      : NULL,
		.fix = say(scene, "remove it with `RUN rm %s`.", say_path(scene, choice->path)),
	};
}

/* libcuda has its own rules. The driver's other libraries can be shadowed in the same way. */
static void check_shadowed(const struct scene *scene, struct causes *causes, const struct process_fault *found,
			   bool needed)
{
	const struct edge *edge = found->fault->edge;

	if (!stack_named(scene->stack, edge->name)->count)
		return;
	struct choice *choice = arena_object(scene->arena, struct choice);

	*choice = search_library(scene->arena, &scene->start->search, &found->fault->object->requester, edge->name);
	const struct unit *copy = choice->kind == CHOICE_IMAGE ? stack_unit(scene->stack, choice->node) : NULL;

	if (!copy || copy->driver_copy == COPY_COMPAT || version_compare(copy->version, scene->host->driver) == 0)
		return;
	cause_add(scene, causes,
		  (struct cause){copy->driver_copy == COPY_STUB ? RULE_STUB_DRIVER : RULE_BUNDLED_DRIVER,
				 needed ? SEVERITY_FAIL : SEVERITY_WARN, tell_shadowed, ON_PROCESS, copy,
				 found->process, .detail = choice, .key = edge->name});
}

static void check_need(const struct scene *scene, struct causes *causes, const struct process_fault *found)
{
	const struct fault *fault = found->fault;
	const struct capability *capability = stack_driver_library(scene->stack, fault->edge->name);
	bool needed = !found->soft && fault->edge->kind != EDGE_MAY_OPEN;
	struct cause cause = {
		.bearing = ON_PROCESS, .unit = fault->object->unit, .process = found->process, .detail = fault};

	if (capability && !admission_grants(&scene->start->admission, capability)) {
		cause.rule = RULE_MISSING_CAPABILITY;
		cause.severity = needed ? SEVERITY_FAIL : SEVERITY_NOTE;
		cause.lesser = !needed && !found->process->entry;
		cause.tell = tell_capability;
		cause.key = capability->name;
		if (!string_equal(capability->name, "compute") && (needed || cause.unit->role != ROLE_TOOLING))
			cause_add(scene, causes, cause);
	} else if (capability) {
		check_shadowed(scene, causes, found, needed);
	}
}

static const struct account no_devices = {
	.title = "NVIDIA_VISIBLE_DEVICES names no GPU",
	.message = "Started with the NVIDIA runtime alone, and not with `--gpus`, the container gets none.",
	.fix = "add `ENV NVIDIA_VISIBLE_DEVICES=all`.",
};

static void check_injection(const struct scene *scene, struct causes *causes)
{
	const struct capability *compute = stack_driver_library(scene->stack, "libcuda.so.1");
	const struct strings *env = &scene->links->options.env;
	enum launch launch = scene->start->launch;
	bool computes = false;

	vec_each(unit, &scene->stack->cuda_units)
		computes |= is_judged(scene, *unit) &&
			    ((*unit)->uses_runtime || strings_contain(&(*unit)->binary->needed, "libcuda.so.1") ||
			     strings_contain(&(*unit)->binary->dlopen_names, "libcuda.so.1"));
	if (computes && compute && !admission_grants(&scene->start->admission, compute))
		cause_add(scene, causes,
			  (struct cause){RULE_MISSING_CAPABILITY, SEVERITY_FAIL, tell_capability, .key = compute->name,
					 .cuda_error = CUDA_INSUFFICIENT_DRIVER});
	const char *devices = strings_variable(env, "NVIDIA_VISIBLE_DEVICES");
	bool must_be_set = (launch == LAUNCH_CSV || launch == LAUNCH_ENROOT) && !strings_variable(env, "CUDA_VERSION");
	bool none = devices ? !*devices || string_equal(devices, "void") || string_equal(devices, "none") : must_be_set;

	if (computes && none && scene->stack->inventory->image.config.present)
		cause_add(scene, causes, (struct cause){RULE_DRIVER_NOT_FOUND, SEVERITY_NOTE, .words = &no_devices});
}

void check_host_libraries(const struct scene *scene, struct causes *causes)
{
	check_injection(scene, causes);
	vec_each(found, &scene->links->faults)
		if (found->fault->kind == FAULT_FROM_HOST)
			check_need(scene, causes, found);
}
