/* wrong-platform */
#include "rules/checks.h"
#include "rules/phrases.h"

static struct finding_text format_platform(const struct check_context *context, const struct diagnostic *first)
{
	const struct image *image = &context->model->inventory->image;
	const char *host = cpu_name(context->host->cpu);
	const char *built = image->architecture
				    ? textf(context, "%s/%s", image->os ? image->os : "linux", image->architecture)
				    : cpu_name(context->model->cpu);

	if (image->platform_missing && image->platforms.count)
		built = describe_list(context, &image->platforms, 6);
	return (struct finding_text){
		.title = textf(context, "Not built for linux/%s", host),
		.message = textf(context, "The image is built for %s, but this host is %s.", built, host),
		.error_text = "exec format error",
		.fix = image->config.present || image->platform_missing
			       ? textf(context,
				       "use a tag that has linux/%s, or build with `docker build --platform linux/%s`.",
				       host, host)
			       : textf(context, "build it for %s, or give the host's CPU with `--cpu %s`.", host,
				       cpu_name(context->model->cpu)),
	};
}

bool check_image_platform(const struct check_context *context)
{
	const struct image *image = &context->model->inventory->image;
	enum cpu cpu = context->model->cpu;
	bool right = !image->platform_missing && (cpu == CPU_UNKNOWN || cpu == context->host->cpu) &&
		     (!image->os || !*image->os || string_equal(image->os, "linux"));

	if (!right)
		diagnose(context, RULE_WRONG_PLATFORM, IMPACT_FATAL, format_platform);
	return right;
}

static struct finding_text format_foreign(const struct check_context *context, const struct diagnostic *first)
{
	const char *image = cpu_name(context->model->cpu);

	return (struct finding_text){
		.message = textf(context, "This file is built for %s, but the image is for %s.",
				 first->file->binary->cpu == CPU_OTHER ? "another CPU"
								       : cpu_name(first->file->binary->cpu),
				 image),
		.error_text = first->file->binary->format == BINARY_PROGRAM ? "exec format error"
									    : "cannot open shared object file",
		.fix = textf(context,
			     "build or download it for %s. In a cross build, look at the stage that has "
			     "`--platform=$BUILDPLATFORM`.",
			     image),
	};
}

void check_platform(const struct check_context *context)
{
	vec_each(program, &context->graph->start.programs)
		if (!(*program)->component && (*program)->binary->cpu != context->model->cpu &&
		    (*program)->binary->cpu != CPU_OTHER)
			diagnose(context, RULE_WRONG_PLATFORM, IMPACT_FATAL, format_foreign, SCOPE_FILE, *program);
	vec_each(file, &context->model->cuda_files)
		if ((*file)->foreign)
			diagnose(context, RULE_WRONG_PLATFORM, IMPACT_FATAL, format_foreign, SCOPE_FILE, *file);
}

static struct finding_text format_musl(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = "The image has musl, as Alpine does. CUDA and NVIDIA's driver are built for glibc, and do "
			   "not load with it.",
		.error_text = first->file->binary->format == BINARY_PROGRAM ? "no such file or directory" : NULL,
		.fix = "use a glibc distribution in the final stage, such as `FROM debian:stable-slim`.",
	};
}

void check_musl(const struct check_context *context)
{
	vec_each(file, &context->graph->candidates)
		if (context->model->musl && file_is_elf(*file))
			diagnose(context, RULE_MUSL, IMPACT_FATAL, format_musl, SCOPE_FILE, *file);
}
