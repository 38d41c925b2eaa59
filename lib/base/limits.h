/* Every limit on outside input, with its reason. docs/limits.md lists those that a user can meet. */
#pragma once

#define KIB(count) ((size_t)(count) << 10)
#define MIB(count) ((size_t)(count) << 20)

#include <stddef.h>

/* Linux's PATH_MAX: no program can open a longer path. */
#define LIMIT_PATH_LENGTH 4096
/* Linux follows no more links than this in one lookup. */
#define LIMIT_LINK_HOPS 40
