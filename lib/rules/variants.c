/* alternative */
#include "rules/phrases.h"

static struct finding_text format_chosen(const struct check_context *context, const struct diagnostic *first)
{
	struct strings others = {0};

	vec_each(file, &first->file->variants->files)
		if (*file != first->file)
			vec_push(context->arena, &others, (*file)->variant);
	return (struct finding_text){
		.message = textf(context, "The image has %zu builds of this file. The %s build %s. Not used: %s.",
				 others.count + 1, first->file->variant,
				 first->file->variants->selected ? "matches the framework's CUDA" : "suits this host",
				 describe_list(context, &others, 4)),
	};
}

static struct finding_text format_unmatched(const struct check_context *context, const struct diagnostic *first)
{
	const struct binary_file *framework = first->file->variants->selector;

	return (struct finding_text){
		.message = textf(context,
				 "%s picks its build by %s's CUDA version, and has no build for CUDA %s. It works only "
				 "if it falls back to this file.",
				 file_title(first->file), file_title(framework), version_string(framework->cuda)),
		.fix = textf(context, "upgrade %s.", file_title(first->file)),
	};
}

struct diagnostic variant_diagnostic(const struct binary_file *chosen)
{
	if (chosen->variants->selector && !chosen->variants->selected)
		return (struct diagnostic){RULE_ALTERNATIVE, IMPACT_FATAL, format_unmatched,
					   SCOPE_FILE,       chosen,       .certainty = POSSIBLE};
	return (struct diagnostic){RULE_ALTERNATIVE, IMPACT_INFO, format_chosen,
				   SCOPE_FILE,       chosen,      .key = chosen->variant};
}
