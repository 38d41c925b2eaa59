#include "rules/rule.h"

#include "base/text.h"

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
