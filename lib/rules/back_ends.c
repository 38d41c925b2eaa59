/* A program with no kernels, whose only GPU back ends are libraries that it opens by name: hashcat, FFmpeg. */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/phrases.h"

enum { NAMES_SHOWN = 4 };

struct back_ends {
	struct strings absent;               /* titles of the toolkit's libraries */
	struct strings withheld;             /* the driver's libraries that the container does not ask for */
	const struct capability *capability; /* which brings the first of those */
	bool any_present;
};

static bool image_has(const struct image_model *model, const struct known_library *known)
{
	vec_each(file, &model->cuda_files)
		if ((*file)->known == known && (*file)->role != ROLE_TOOLING)
			return true;
	return false;
}

static void add_name(const struct check_context *context, const char *name, struct back_ends *found)
{
	const struct capability *capability = model_driver_library(context->model, name);
	const struct known_library *known = model_known_name(context->model, name);

	/* libcuda and NVML do no work by themselves. */
	if (capability && (string_equal(capability->name, "compute") || string_equal(capability->name, "utility")))
		return;
	if (capability && prestart_grants(&context->setup->prestart, capability)) {
		found->any_present = true;
	} else if (capability) {
		strings_add(context->arena, &found->withheld, library_stem(context->arena, name));
		found->capability = found->capability ?: capability;
	} else if (known && known->title && (known->compiler || known->role == ROLE_CORE) &&
		   !strings_contain(&found->absent, known->title)) {
		found->any_present = image_has(context->model, known);
		vec_push(context->arena, &found->absent, known->title);
	}
}

static struct back_ends back_ends_of(const struct check_context *context, const struct load_set *load)
{
	struct back_ends found = {0};

	vec_each(use, &load->uses) {
		found.any_present |= use->object->file->uses_runtime;
		vec_each(name, &use->object->file->binary->dlopen_names)
			if (!found.any_present)
				add_name(context, *name, &found);
	}
	return found;
}

static struct finding_text format_absent(const struct check_context *context, const struct diagnostic *first)
{
	struct back_ends found = back_ends_of(context, first->use->load);
	const char *list = describe_list(context, &found.absent, NAMES_SHOWN);

	return (struct finding_text){
		.message = textf(context,
				 "This program has no CUDA kernels of its own. At run time it opens %s, which the "
				 "image does not have, so it will not use CUDA.",
				 list),
		.fix = textf(context, "install %s, or use a \"runtime\" image of nvidia/cuda in the final stage.",
			     list),
	};
}

static struct finding_text format_withheld(const struct check_context *context, const struct diagnostic *first)
{
	struct back_ends found = back_ends_of(context, first->use->load);

	return (struct finding_text){
		.message = textf(context,
				 "This program uses the GPU through %s. The container gets that only if "
				 "NVIDIA_DRIVER_CAPABILITIES includes \"%s\".",
				 describe_list(context, &found.withheld, NAMES_SHOWN), first->key),
		.fix = describe_capability_fix(context, first->key),
	};
}

static bool has_other_gpu_code(const struct check_context *context)
{
	vec_each(file, &context->graph->candidates)
		if ((*file)->has_kernels || (*file)->site_packages)
			return true;
	return false;
}

void check_back_ends(const struct check_context *context)
{
	if (!context->model->is_root || has_other_gpu_code(context))
		return;
	vec_each(load, &context->graph->loads) {
		bool is_program = (*load)->started && !model_is_tooling_place(context->model, (*load)->root->path);
		struct back_ends found = is_program ? back_ends_of(context, *load) : (struct back_ends){0};

		if (found.any_present || (!found.capability && !found.absent.count))
			continue;
		diagnose(context, found.capability ? RULE_MISSING_CAPABILITY : RULE_MISSING_LIBRARY, IMPACT_FATAL,
			 found.capability ? format_withheld : format_absent, SCOPE_USE, (*load)->root,
			 (*load)->uses.items, POSSIBLE, .key = found.capability ? found.capability->name : NULL);
	}
}
