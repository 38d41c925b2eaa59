#include "rules/rule.h"

#include "base/text.h"
#include "rules/checks.h"

static const struct rule_info rules[RULE_COUNT] = {
#define RULE(id, name, check, reads, summary, remedy) {name, summary, remedy},
#include "rules/rules.def"
#undef RULE
};

bool rule_is_fixed(enum rule rule)
{
	return rule == RULE_UNREADABLE || rule == RULE_METADATA_ONLY;
}

const struct rule_info *rule_info(enum rule rule)
{
	return &rules[rule];
}

bool rule_find(const char *name, enum rule *rule)
{
	array_each(row, rules) {
		if (string_equal(row->name, name)) {
			*rule = (enum rule)(row - rules);
			return true;
		}
	}
	return false;
}

struct strings rule_names(struct arena *arena)
{
	struct strings names = {0};

	array_each(row, rules)
		vec_push(arena, &names, row->name);
	return names;
}

void diagnostic_add(const struct check_context *context, struct diagnostics *diagnostics, struct diagnostic diagnostic)
{
	vec_push(context->arena, diagnostics, diagnostic);
}

const char *diagnostic_path(const struct diagnostic *diagnostic)
{
	return diagnostic->file ? diagnostic->file->path : diagnostic->path;
}

enum certainty driver_certainty(const struct check_context *context)
{
	return context->host->cuda_may_be_newer ? UNDECIDED : CERTAIN;
}

static const struct row {
	rule_check *check;
	enum {
		READS_CONFIG,
		READS_FILES
	} reads;
} rows[] = {
#define RULE(id, name, check, reads, ...) {check, READS_##reads},
#include "rules/rules.def"
#undef RULE
};

static bool is_first_use(const struct row *row)
{
	for (const struct row *earlier = rows; earlier < row; earlier++)
		if (earlier->check == row->check)
			return false;
	return true;
}

struct diagnostics rules_apply(const struct check_context *context)
{
	struct diagnostics diagnostics = {0};

	if (!check_image_platform(context, &diagnostics))
		return diagnostics;
	array_each(row, rows)
		if (row->check && is_first_use(row) &&
		    (row->reads == READS_CONFIG || !context->model->inventory->image.metadata_only))
			row->check(context, &diagnostics);
	return diagnostics;
}
