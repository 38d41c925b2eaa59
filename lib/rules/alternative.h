/* alternative. Which build runs depends on all other causes, so the judge chooses, and comes here for the cause. */
#pragma once

#include "rules/cause.h"

/* `by_framework` if its package picks it by a framework's CUDA version, and not because it runs. */
struct cause alternative_chosen(const struct unit *chosen, bool by_framework);
/* Its package picks by `framework`'s CUDA version, and has no build for that. */
struct cause alternative_unmatched(const struct unit *fallback, const struct unit *framework);
