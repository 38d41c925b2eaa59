/* What the input holds, and what of it could be read: no-cuda, unreadable, no-config */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static struct finding_text format_unread(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = textf(context, "cudafit could not read all of this file: %s.", first->key),
		.fix = first->file ? "replace the file with an undamaged copy."
				   : "run the check as a user who can read it.",
	};
}

static struct finding_text format_past_limit(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = "Some of what the image loads was not checked",
		.message = textf(context, "The image exceeds cudafit's limit on %s.", context->graph->past_limit),
	};
}

static struct finding_text format_archive(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.title = "The image runs code from an archive that was not read",
		.message = textf(context, "The entrypoint uses this file, and %s. Any GPU code there was not checked.",
				 first->key),
		.fix = "unpack it when the image is built, or unpack it into a folder and check that too.",
	};
}

/* NULL if all its libraries were read. */
static const char *why_archive_is_unread(const struct content *content)
{
	if (content->packed == PACKED_PROGRAM)
		return content->members_unread;
	return content->packed == PACKED_PYINSTALLER ? "PyInstaller has packed the program into it"
						     : "cudafit looks only into jars, pex files, eggs and wheels";
}

/* A check of / by an ordinary user cannot read root's private files. Those matter only if the start names them. */
static bool may_matter(const struct check_context *context, const char *path)
{
	const char *folder = textf(context, "%s/", path);

	if (model_is_tooling_place(context->model, folder) ||
	    start_is_mounted(&context->graph->options.start.run, path))
		return false;
	if (!globs_match(&context->facts->libraries.private_paths, folder) || strstr(path, "ld.so") ||
	    strstr(path_name(path), ".so"))
		return true;
	vec_each(variable, &context->graph->env)
		if (strstr(*variable, folder))
			return true;
	vec_each(error, &context->graph->start.errors)
		if (path_within(error->other ?: error->name ?: "", path))
			return true;
	return false;
}

/* Returns true if something that was not read is no binary, and so could be the CUDA software that seems absent. */
static bool check_unread(const struct check_context *context)
{
	struct diagnostic unread = {RULE_UNREADABLE, IMPACT_FATAL, format_unread, .certainty = NOT_READ};
	size_t before = context->found->count;

	vec_each(entry, &context->model->inventory->unread) {
		unread.path = entry->path;
		unread.key = entry->reason;
		if (may_matter(context, entry->path))
			diagnostic_add(context, unread);
	}
	vec_each(archive, &context->graph->start.archives)
		if (why_archive_is_unread(archive->node->content))
			diagnose(context, RULE_UNREADABLE, IMPACT_FATAL, format_archive, .certainty = NOT_READ,
				 .path = archive->path, .key = why_archive_is_unread(archive->node->content));
	if (context->graph->past_limit)
		diagnose(context, RULE_UNREADABLE, IMPACT_FATAL, format_past_limit, .certainty = NOT_READ);
	bool found = context->found->count > before;

	unread.scope = SCOPE_FILE;
	vec_each(file, &context->model->files) {
		unread.file = *file;
		unread.key = (*file)->binary->unread;
		if (unread.key)
			diagnostic_add(context, unread);
	}
	return found;
}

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

	if (archive)
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, .certainty = POSSIBLE, .path = archive,
			 .words = &only_packed);
	else if (evidence == NO_EVIDENCE && !unread && !has_cpu_only_framework(context->model))
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, format_no_cuda,
			 .certainty = may_arrive ? POSSIBLE : CERTAIN);
	if (evidence == ONLY_NAMES && !has_cpu_only_framework(context->model))
		diagnose(context, RULE_NO_CUDA, IMPACT_FATAL, .certainty = POSSIBLE, .words = &only_names);
	if (context->model->is_root && !context->model->inventory->image.config.present)
		diagnose(context, RULE_NO_CONFIG, IMPACT_INFO, .words = &no_config);
}
