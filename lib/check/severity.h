/* How much each diagnostic matters, given the roles of the files that it touches and the policy. */
#pragma once

#include "host/policy.h"
#include "rules/diagnostic.h"

/* Why a diagnostic counts for less than it would in a required file. */
enum standing {
	STANDING_DECIDES,
	STANDING_FEATURE, /* the rest of its package runs */
	STANDING_OPTIONAL,
	STANDING_UNUSED,
};

struct weighed {
	struct diagnostic diagnostic; /* with its final severity */
	enum standing standing;
	bool raised;                 /* by the policy */
	const struct ignore *ignore; /* the entry that takes it out, or NULL */
};

struct weighing {
	VEC(struct weighed) diagnostics;
	uint64_t failing; /* a bit for each rule with a failure that no entry ignores */
	bool jit;         /* a deciding file needs PTX compiled */
};

/* Applies the rules to a context, and weighs what they find. */
struct weighing weigh_scene(const struct check_context *context, const struct policy *policy);

static inline uint64_t rule_bit(enum rule rule)
{
	return UINT64_C(1) << rule;
}
