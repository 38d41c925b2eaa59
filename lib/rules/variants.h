/* alternative. Which build runs depends on all other diagnostics, so the judge chooses, and comes here for the
 * diagnostic. */
#pragma once

#include "rules/diagnostic.h"

struct diagnostic alternative_chosen(const struct binary_file *chosen);
/* Its package picks by a framework's CUDA version, and has no build for that. */
struct diagnostic alternative_unmatched(const struct binary_file *fallback);
