/* Why a library is missing, and how to get it. */
#pragma once

#include "rules/checks.h"

struct remedy {
	const char *reason; /* "", or sentences after a space */
	const char *fix;
};

/* The same for libraries that one fix supplies. */
const char *missing_cause_key(const struct check_context *context, const struct met_error *found);
/* `names` are missing for the same reason, the diagnostic's own first. */
struct remedy diagnose_missing(const struct check_context *context, const struct diagnostic *diagnostic,
			       const struct strings *names);
