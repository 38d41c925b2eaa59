/* The rules of rules.def, by number and by name. */
#pragma once

#include "base/vec.h"

enum rule {
#define RULE(id, ...) RULE_##id,
#include "rules/rules.def"
#undef RULE
	RULE_COUNT,
};

struct rule_info {
	const char *name;
	const char *summary; /* one sentence */
	const char *remedy;  /* the usual fix, in one sentence */
};

const struct rule_info *rule_info(enum rule rule);
/* True if no policy can hide or lighten it, since that would turn "not read" into a pass. */
bool rule_is_fixed(enum rule rule);
bool rule_find(const char *name, enum rule *rule);
struct strings rule_names(struct arena *arena);
