/* The steps in an image's history. */
#pragma once

#include "base/vec.h"

/* The step as its Dockerfile had it, on one line, without what the builder adds around it. */
const char *history_step(struct arena *arena, const char *created_by);
/* True if a glob matches all of the step, in that form or as it stands. `*` crosses slashes. `created_by` may be NULL.
 */
bool history_step_matches(const char *created_by, const struct strings *globs);
