/* Whether the input holds CUDA software, and a config: no-cuda, no-config. */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/phrases.h"

/* In rising order. */
enum evidence {
	NO_EVIDENCE,
	ONLY_NAMES, /* as in hwloc or an FFmpeg that came along with something else */
	GPU_USED,
};

static enum evidence evidence_of_use(const struct check_context *context)
{
	enum evidence found = NO_EVIDENCE;

	vec_each(item, &context->model->cuda_files) {
		const struct binary_file *file = *item;

		if (file->role == ROLE_TOOLING)
			continue;
		if (!file->only_mentions || file->site_packages || !file->node->package)
			return GPU_USED;
		found = ONLY_NAMES;
	}
	vec_each(file, &context->graph->candidates)
		if ((*file)->archive)
			return GPU_USED;
	vec_each(load, &context->graph->loads)
		vec_each(use, &(*load)->uses)
			if ((*load)->started && use->object->file->component)
				return GPU_USED;
	vec_each(framework, &context->model->frameworks)
		if (framework->known->uses_gpu)
			return GPU_USED;
	return context->model->inventory->engines.count ? GPU_USED : found;
}

bool uses_gpu(const struct check_context *context)
{
	return evidence_of_use(context) != NO_EVIDENCE;
}

static const struct finding_text only_names = {
	.title = "The image may have no CUDA software",
	.message = "No file has GPU code or links to CUDA. Some packages can open the driver by name, but the "
		   "entrypoint loads none of them.",
	.fix = "if one of them is the GPU program, name it with `--entrypoint`. Otherwise, copy the GPU program into "
	       "the final stage.",
};

static struct finding_text format_no_cuda(const struct check_context *context, const struct diagnostic *first)
{
	bool tools = context->model->cuda_files.count || context->model->driver_copies.count;

	return (struct finding_text){
		.title = "No CUDA software found",
		.message = textf(context, "No file has GPU code, links to CUDA or opens the driver%s.",
				 tools ? ", apart from tools, samples and stubs" : ""),
		.fix = "copy the GPU program into the final stage, or install the CUDA build of your package.",
	};
}

static const struct finding_text only_packed = {
	.title = "The only CUDA software is in an archive",
	.message =
		"cudafit found no sign that the entrypoint uses this archive, so the libraries in it were not checked.",
	.fix = "give the command that runs it with `--entrypoint`, such as `java -jar FILE`.",
};

/* An archive with GPU code that a program may open by itself, or NULL. A wheel does nothing until it is installed. */
static const char *idle_gpu_archive(const struct image_model *model)
{
	vec_each(file, &model->packed_cuda_files)
		if (!(*file)->foreign && (*file)->role != ROLE_TOOLING && !string_ends((*file)->archive->path, ".whl"))
			return (*file)->archive->path;
	return NULL;
}

static const struct finding_text no_config = {
	.title = "No image config",
	.message = "The environment and entrypoint are not known, so LD_LIBRARY_PATH and NVIDIA's variables "
		   "count as unset.",
	.fix = "give the ones that your program needs with `--env NAME=VALUE` and `--entrypoint`.",
};

static bool start_loads(const struct check_context *context, const struct strings *stems)
{
	vec_each(load, &context->graph->loads)
		vec_each(use, &(*load)->uses)
			if (globs_match(stems, use->object->file->stem))
				return true;
	return false;
}

static bool has_library(const struct image_model *model, const struct strings *stems)
{
	vec_each(file, &model->libraries)
		if (globs_match(stems, (*file)->stem))
			return true;
	return false;
}

/* The container runtime mounts NVIDIA's OpenCL driver, but not the file by which the loader finds it. */
static bool has_opencl_icd(const struct check_context *context)
{
	const struct node *folder = inventory_find(context->model->inventory, "/etc/OpenCL/vendors");

	if (strstr(strings_variable(&context->graph->env, "OCL_ICD_FILENAMES") ?: "", "nvidia"))
		return true;
	if (folder)
		vec_each(child, &folder->children)
			if (strcasestr((*child)->name, "nvidia"))
				return true;
	return false;
}

static const struct finding_text other_api = {
	.title = "No CUDA software found",
	.message = "The image seems to use the GPU through OpenCL or Vulkan, which cudafit does not check.",
	.fix = "if that is intended, ignore this rule. Otherwise, copy the CUDA program into the final stage.",
};

static const struct finding_text no_icd = {
	.title = "OpenCL may not find NVIDIA's driver",
	.message =
		"The image has no CUDA software. Its program uses OpenCL, and /etc/OpenCL/vendors has no ICD file for "
		"NVIDIA's driver.",
	.error_text = "clGetPlatformIDs failed: PLATFORM_NOT_FOUND_KHR",
	.fix = "add `RUN mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 >/etc/OpenCL/vendors/nvidia.icd`.",
};

/* NULL if nothing shows OpenCL or Vulkan in use. Many images have their loaders only as a dependency. */
static const struct finding_text *words_for_other_api(const struct check_context *context)
{
	const struct libraries *names = &context->facts->libraries;
	const char *capabilities = strings_variable(&context->graph->env, "NVIDIA_DRIVER_CAPABILITIES") ?: "";
	bool asks_for_graphics = strstr(capabilities, "all") || strstr(capabilities, "graphics");

	if (has_opencl_icd(context) || (asks_for_graphics && has_library(context->model, &names->vulkan_loaders)))
		return &other_api;
	return start_loads(context, &names->opencl_loaders) ? &no_icd : NULL;
}

static bool has_cpu_only_framework(const struct image_model *model)
{
	vec_each(framework, &model->frameworks)
		if (framework->cpu_only)
			return true;
	return false;
}

void check_contents(const struct check_context *context)
{
	enum evidence evidence = evidence_of_use(context);
	bool unread = check_unread(context);
	const struct start *start = &context->graph->start;
	bool may_arrive = start->installs || (start->files_may_change && context->model->inventory->has_start_data) ||
			  context->graph->options.start.run.mounts.count;
	const char *archive = evidence == NO_EVIDENCE ? idle_gpu_archive(context->model) : NULL;
	const struct finding_text *not_cuda = evidence == NO_EVIDENCE ? words_for_other_api(context) : NULL;

	if (archive)
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, .certainty = POSSIBLE, .path = archive,
			 .words = &only_packed);
	else if (not_cuda && !has_cpu_only_framework(context->model))
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, .certainty = POSSIBLE, .words = not_cuda);
	else if (evidence == NO_EVIDENCE && !unread && !has_cpu_only_framework(context->model))
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, format_no_cuda,
			 .certainty = may_arrive ? POSSIBLE : CERTAIN);
	if (evidence == ONLY_NAMES && !has_cpu_only_framework(context->model))
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, .certainty = POSSIBLE, .words = &only_names);
	if (context->model->is_root && !context->model->inventory->image.config.present)
		diagnose(context, RULE_NO_CONFIG, IMPACT_INFO, .words = &no_config);
}
