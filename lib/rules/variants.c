/* alternative */
#include "rules/phrases.h"

static struct finding_text format_chosen(const struct check_context *context, const struct diagnostic *first)
{
	struct strings others = {0};

	vec_each(file, &first->file->variants->files)
		if (*file != first->file)
			vec_push(context->arena, &others, (*file)->variant);
	return (struct finding_text){
		.message = textf(context, "Of %zu builds, %s is the one that %s. These are not used: %s.",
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
				 "%s picks its build by %s's CUDA version, and has none for %s. This one would load, "
				 "if it falls back.",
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
