#include "rules/variants.h"

#include "rules/phrases.h"

static struct finding_text format_alternative(const struct check_context *context, const struct diagnostic *first,
					      const struct diagnostic_group *group)
{
	struct strings others = {0};

	vec_each(file, &first->file->variants->files)
		if (*file != first->file)
			vec_push(context->arena, &others, (*file)->variant);
	return (struct finding_text){
		.message = textf(context, "Of %zu builds, %s is the one %s. The rest decide nothing: %s.",
				 others.count + 1, first->file->variant,
				 first->file->variants->selected ? "that matches the framework's CUDA"
								 : "that suits this host",
				 describe_list(context, &others, 4)),
	};
}

static struct finding_text format_unmatched(const struct check_context *context, const struct diagnostic *first,
					    const struct diagnostic_group *group)
{
	const struct binary_file *framework = first->file->variants->selector;

	return (struct finding_text){
		.message =
			textf(context,
			      "%s picks its build by %s's CUDA version, and has none for %s. This one would load, if "
			      "it falls back.",
			      file_title(first->file), file_title(framework), version_string(framework->cuda)),
		.fix = textf(context, "upgrade %s.", file_title(first->file)),
	};
}

struct diagnostic alternative_chosen(const struct binary_file *chosen)
{
	return (struct diagnostic){
		RULE_ALTERNATIVE,       SEVERITY_NOTE,
		format_alternative,     .file = chosen,

		.key = chosen->variant, .lesser = !file_is_elf(chosen) || chosen->variant == chosen->stem};
}

struct diagnostic alternative_unmatched(const struct binary_file *fallback)
{
	return (struct diagnostic){RULE_ALTERNATIVE, SEVERITY_WARN, format_unmatched, .file = fallback};
}
