/* policies/facts/explanations.yaml: errors, their wordings and their causes. */
#pragma once

#include "facts/facts.h"
#include "rules/rule.h"

struct error_cause {
	VEC(enum rule) rules; /* empty if it lies outside the image */
	const char *cause, *fix;
};

struct explanation {
	const char *name, *title, *meaning;
	bool is_rule; /* made up for a rule's name; not a row of the table */
	struct numbers errors;
	struct strings wordings; /* the errors' own names and messages too */
	struct strings exact;
	VEC(struct error_cause) causes;
};

NAMED_VEC(explanations, struct explanation);

bool explanations_read(struct arena *arena, const struct facts *facts, struct explanations *explanations,
		       struct error *error);
bool explanation_has_rule(const struct explanation *explanation, enum rule rule);
