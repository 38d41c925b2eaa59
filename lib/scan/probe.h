/* The inner loop of the sweep, which sees every byte of every binary. */
#pragma once

#include "stream/entry.h"

/* The first place in [from, limit) where the fatbin magic, "lib", "CUD", "Cud" or "nv_" starts; else `limit`. */
size_t probe_next(struct chunk view, size_t from, size_t limit);
