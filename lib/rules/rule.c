#include "rules/rule.h"

#include "base/text.h"
#include "rules/checks.h"

static const struct rule_info rules[RULE_COUNT] = {
#define RULE(id, name, check, reads, summary, remedy) {name, summary, remedy},
#include "rules/table.def"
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

const char *severity_name(enum severity severity)
{
	static const char *const names[] = {[SEVERITY_NOTE] = "note",
					    [SEVERITY_WARN] = "warn",
					    [SEVERITY_UNKNOWN] = "unknown",
					    [SEVERITY_FAIL] = "fail"};

	return names[severity];
}

void cause_add(const struct scene *scene, struct causes *causes, struct cause cause)
{
	vec_push(scene->arena, causes, cause);
}

const char *cause_path(const struct cause *cause)
{
	return cause->unit ? cause->unit->path : cause->path;
}

bool is_judged(const struct scene *scene, const struct unit *unit)
{
	if (unit->foreign)
		return false;
	if (unit->role != ROLE_TOOLING && (unit->role != ROLE_OPTIONAL || unit_is_elf(unit)))
		return true;
	vec_each(program, &scene->links->entry.units)
		if (*program == unit)
			return true;
	return unit == scene->links->options.only;
}

enum severity too_old_severity(const struct scene *scene)
{
	return scene->host->cuda_may_be_newer ? SEVERITY_UNKNOWN : SEVERITY_FAIL;
}

void left_to_the_judge(const struct scene *scene, struct causes *causes)
{
}

static const struct row {
	rule_check *check;
	enum {
		READS_CONFIG,
		READS_FILES
	} reads;
} rows[] = {
#define RULE(id, name, check, reads, ...) {check, READS_##reads},
#include "rules/table.def"
#undef RULE
};

static bool is_first_use(const struct row *row)
{
	for (const struct row *earlier = rows; earlier < row; earlier++)
		if (earlier->check == row->check)
			return false;
	return true;
}

struct causes rules_apply(const struct scene *scene)
{
	struct causes causes = {0};

	if (!check_image_platform(scene, &causes))
		return causes;
	array_each(row, rows)
		if (is_first_use(row) && (row->reads == READS_CONFIG || !scene->stack->inventory->image.metadata_only))
			row->check(scene, &causes);
	return causes;
}
