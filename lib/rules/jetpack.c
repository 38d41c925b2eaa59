/* What a Jetson supplies, and what it does not: host-library, and jetpack-mismatch for a needed library. */
#include "rules/checks.h"
#include "rules/phrases.h"

static struct finding_text format_supplied(const struct check_context *context, const struct diagnostic *first)
{
	struct strings names = {0};

	vec_each(diagnostic, &first->group->diagnostics)
		vec_push(context->arena, &names, (*diagnostic)->link_error->edge->name);
	strings_sort(&names);
	return (struct finding_text){
		.title = "The host must supply some libraries",
		.message = textf(context, "The image does not have %s. %s", describe_list(context, &names, 12),
				 first->certainty == CERTAIN
					 ? "The NVIDIA runtime mounts such libraries from the Jetson."
					 : "The NVIDIA runtime may mount libraries with such names from the Jetson."),
		.fix = "start the container with `--runtime nvidia`, on a host that has JetPack's packages for them "
		       "installed.",
	};
}

/* The JetPack's own copy has this soname. */
static bool jetpack_has(const struct check_context *context, const struct known_library *known, const char *name)
{
	const struct jetson_release *release = context->host->jetson;
	const char *number = strstr(name, ".so."), *suffix = library_suffix(context->arena, known, release->cuda);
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

bool is_jetpack_library(const struct check_context *context, const struct edge *edge)
{
	const struct jetson_release *release = context->host->jetson;
	const struct known_library *known = release ? model_known_name(context->model, edge->name) : NULL;

	/* A Jetson mounts about 200 libraries, of which the facts name only the commonest. */
	if (release && !known)
		return string_starts(edge->name, "libnv") && !model_named(context->model, edge->name)->count;
	return known && known->jetpack != JETPACK_NONE && (release->mounts_cuda || !context->model->is_root);
}

static struct finding_text format_other_jetpack(const struct check_context *context, const struct diagnostic *first)
{
	const struct jetson_release *release = context->host->jetson;

	return (struct finding_text){
		.message = textf(context, "This file needs %s. JetPack %s has CUDA %s, cuDNN %s and TensorRT %s.",
				 first->key, version_string(release->jetpack), version_string(release->cuda),
				 version_string(release->cudnn), version_string(release->tensorrt)),
		.error_text = describe_cannot_open(context, first->key),
		.fix = textf(context,
			     "rebuild it on JetPack %s, or link statically (`nvcc -cudart static` for the runtime).",
			     version_string(release->jetpack)),
	};
}

static void check_jetpack_need(const struct check_context *context, const struct met_error *found)
{
	const struct link_error *link_error = found->link_error;
	struct diagnostic diagnostic = {RULE_HOST_LIBRARY,        IMPACT_INFO, format_supplied,         SCOPE_USE,
					link_error->object->file, found->use,  .link_error = link_error};

	const struct known_library *known = model_known_name(context->model, link_error->edge->name);

	if (!known) {
		diagnostic.impact = IMPACT_FATAL;
		diagnostic.certainty = POSSIBLE;
	} else if (!jetpack_has(context, known, link_error->edge->name)) {
		diagnostic.rule = RULE_JETPACK_MISMATCH;
		diagnostic.impact = IMPACT_FATAL;
		diagnostic.format = format_other_jetpack;
		diagnostic.key = link_error->edge->name;
	}
	diagnostic_add(context, diagnostic);
}

static struct finding_text format_not_on_tegra(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = textf(context,
				 "This file needs %s, a part of the desktop driver that JetPack %s does not have.",
				 first->key, version_string(context->host->jetson->jetpack)),
		.error_text = describe_cannot_open(context, first->key),
		.fix = "use a build for Jetson, which reaches the video hardware through V4L2.",
	};
}

static void check_board_need(const struct check_context *context, const struct met_error *found)
{
	const struct link_error *link_error = found->link_error;
	const char *name = link_error->edge->name;
	struct diagnostic diagnostic = {RULE_HOST_LIBRARY,        IMPACT_INFO, format_supplied,         SCOPE_USE,
					link_error->object->file, found->use,  .link_error = link_error};

	if (!context->host->jetson->unified && globs_match(&context->facts->libraries.not_on_tegra, name)) {
		diagnostic.rule = RULE_MISSING_LIBRARY;
		diagnostic.impact = IMPACT_FATAL;
		diagnostic.format = format_not_on_tegra;
		diagnostic.key = name;
	} else if (model_driver_library(context->model, name)) {
		return;
	}
	diagnostic_add(context, diagnostic);
}

void check_jetpack_libraries(const struct check_context *context)
{
	vec_each(found, &context->graph->link_errors) {
		const struct link_error *link_error = found->link_error;

		if (!context->host->jetson)
			continue;
		if (link_error->kind == LINK_FROM_HOST && link_error->edge->kind != EDGE_MAY_DLOPEN)
			check_board_need(context, found);
		else if (link_error->kind == LINK_MISSING && is_jetpack_library(context, link_error->edge))
			check_jetpack_need(context, found);
	}
}
