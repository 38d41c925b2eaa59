/*
 * The second half of the need pass. On one host, it settles which build of a file runs and which files are only a
 * feature, and lets need flow from the roots to what they load.
 */
#pragma once

#include "check/roots.h"
#include "rules/diagnostic.h"

struct why {
	struct need_of need;
	const struct use *use; /* through which the need came; may be NULL */
};

struct needs {
	struct arena *arena;
	const struct roots *roots;
	const struct facts *facts;
	struct need_of *of_root; /* by file */
	struct why *of_file;
};

/* Adds a diagnostic for each choice among builds. */
struct needs needs_settle(const struct check_context *context, const struct roots *roots);

struct why needs_explain(const struct needs *needs, const struct diagnostic *diagnostic);

/* "run > libk.so; started by the entrypoint". NULL for a diagnostic about the whole container. */
const char *why_describe(struct arena *arena, struct why why);
