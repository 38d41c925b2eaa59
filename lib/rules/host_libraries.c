/* What the runtime brings into the container: missing-capability, and copies that shadow the driver's libraries. */
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct finding_text format_capability(const struct check_context *context, const struct diagnostic *first)
{
	const struct link_error *link_error = first->link_error;
	const char *name = link_error ? link_error->edge->name : "libcuda.so.1";
	const char *granted = strings_join(context->arena, &context->setup->prestart.capabilities, ",");

	return (struct finding_text){
		.title = link_error ? NULL : "The driver is not mounted in the container",
		.message = textf(context,
				 "%s %s, which the container runtime mounts only with the driver capability \"%s\". "
				 "The container asks only for %s.",
				 !link_error                     ? "CUDA needs"
				 : first->impact == IMPACT_FATAL ? "This file needs"
								 : "This file may open",
				 name, first->key, granted),
		.error_text = link_error ? describe_cannot_open(context, name) : NULL,
		.fix = describe_capability_fix(context, first->key),
	};
}

static struct finding_text format_shadowed(const struct check_context *context, const struct diagnostic *first)
{
	const struct resolution *resolution = first->resolution;

	return (struct finding_text){
		.message = textf(context, "%s is loaded in place of the host's %s (%s).",
				 first->rule == RULE_STUB_DRIVER ? "This link-time stub" : "This copy", first->key,
				 describe_found_via(context->arena, resolution)),
		.error_text = first->rule == RULE_BUNDLED_DRIVER && strstr(first->key, "-ml")
				      ? "Failed to initialize NVML: Driver/library version mismatch"
				      : NULL,
		.fix = textf(context, "remove it with `RUN rm %s`.", describe_path(context, resolution->path)),
	};
}

/* libcuda has its own rules. The driver's other libraries can be shadowed in the same way. */
static void check_shadowed(const struct check_context *context, const struct met_error *found, bool needed)
{
	const struct edge *edge = found->link_error->edge;

	if (!model_named(context->model, edge->name)->count)
		return;
	struct resolution *resolution = arena_object(context->arena, struct resolution);

	*resolution = search_library(context->arena, &context->setup->search, &found->link_error->object->requester,
				     edge->name);
	const struct binary_file *copy =
		resolution->kind == RESOLVED_IMAGE ? model_file(context->model, resolution->node) : NULL;

	if (!copy || copy->driver_copy == COPY_COMPAT || version_compare(copy->version, context->host->driver) == 0)
		return;
	diagnose(context, copy->driver_copy == COPY_STUB ? RULE_STUB_DRIVER : RULE_BUNDLED_DRIVER, IMPACT_FATAL,
		 format_shadowed, SCOPE_USE, copy, found->use, needed ? CERTAIN : POSSIBLE, .resolution = resolution,
		 .key = edge->name);
}

static void check_driver_library(const struct check_context *context, const struct met_error *found)
{
	const struct link_error *link_error = found->link_error;
	const struct capability *capability = model_driver_library(context->model, link_error->edge->name);
	bool needed = link_error->edge->kind != EDGE_MAY_DLOPEN;

	if (capability && prestart_grants(&context->setup->prestart, capability))
		check_shadowed(context, found, needed);
	else if (capability && !string_equal(capability->name, "compute"))
		diagnose(context, RULE_MISSING_CAPABILITY, needed ? IMPACT_FATAL : IMPACT_INFO, format_capability,
			 SCOPE_USE, link_error->object->file, found->use, .link_error = link_error,
			 .key = capability->name);
}

static const struct finding_text no_devices = {
	.title = "NVIDIA_VISIBLE_DEVICES names no GPU",
	.message = "The container gets no GPU if it is started with the NVIDIA runtime but without `--gpus`.",
	.fix = "add `ENV NVIDIA_VISIBLE_DEVICES=all`.",
};

/* The variable may yet come from the environment in which enroot is started. */
static const struct finding_text no_devices_in_enroot = {
	.title = "NVIDIA_VISIBLE_DEVICES names no GPU",
	.message = "enroot gives the container no GPU, unless the job's own environment sets the variable.",
	.fix = "add `ENV NVIDIA_VISIBLE_DEVICES=all`, or give the job's value with `--env`.",
};

static void check_injection(const struct check_context *context)
{
	const struct capability *compute = model_driver_library(context->model, "libcuda.so.1");
	const struct strings *env = &context->graph->options.start.env;
	enum launch launch = context->setup->launch;
	bool computes = false;

	vec_each(file, &context->graph->candidates)
		computes |= (*file)->uses_runtime || strings_contain(&(*file)->binary->needed, "libcuda.so.1") ||
			    strings_contain(&(*file)->binary->dlopen_names, "libcuda.so.1");
	if (computes && compute && !prestart_grants(&context->setup->prestart, compute))
		diagnose(context, RULE_MISSING_CAPABILITY, IMPACT_FATAL, format_capability, .key = compute->name,
			 .cuda_error = CUDA_INSUFFICIENT_DRIVER);
	const char *devices = strings_variable(env, "NVIDIA_VISIBLE_DEVICES");
	bool must_be_set = launch == LAUNCH_ENROOT || (launch == LAUNCH_CSV && !strings_variable(env, "CUDA_VERSION"));
	bool none = devices ? !*devices || string_equal(devices, "void") || string_equal(devices, "none") : must_be_set;

	if (!computes || !none || !context->model->inventory->image.config.present)
		return;
	if (launch == LAUNCH_ENROOT)
		diagnose(context, RULE_DRIVER_NOT_FOUND, IMPACT_FATAL, .certainty = POSSIBLE,
			 .words = &no_devices_in_enroot);
	else
		diagnose(context, RULE_DRIVER_NOT_FOUND, IMPACT_INFO, .words = &no_devices);
}

void check_host_libraries(const struct check_context *context)
{
	check_injection(context);
	vec_each(found, &context->graph->link_errors)
		if (found->link_error->kind == LINK_FROM_HOST)
			check_driver_library(context, found);
}
