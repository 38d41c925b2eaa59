/* What is at stake in each file and process on one host: which alternative runs, and which libraries are in use. */
#pragma once

#include "rules/diagnostic.h"

struct stakes {
	enum stake *of_unit, *of_process;
	bool *feature_only; /* by file: not built for this GPU, in a package that otherwise runs */
};

/* Adds a note for each choice among alternatives. */
struct stakes stakes_find(const struct check_context *context, struct diagnostics *diagnostics);
