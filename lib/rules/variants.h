/* alternative. Which build runs depends on all other causes, so the judge chooses, and comes here for the cause. */
#pragma once

#include "rules/diagnostic.h"

struct cause alternative_chosen(const struct unit *chosen);
/* Its package picks by a framework's CUDA version, and has no build for that. */
struct cause alternative_unmatched(const struct unit *fallback);
