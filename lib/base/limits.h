/* Every limit on outside input, with its reason. docs/limits.md lists those that a user can meet. */
#pragma once

#define KIB(count) ((size_t)(count) << 10)
#define MIB(count) ((size_t)(count) << 20)

#include <stddef.h>

/* Linux's PATH_MAX: no program can open a longer path. */
#define LIMIT_PATH_LENGTH 4096
/* Linux follows no more links than this in one lookup. */
#define LIMIT_LINK_HOPS 40

/* Real ld.so.conf files include one level, and name a few dozen folders. */
#define LIMIT_LDCONF_DEPTH 8
#define LIMIT_LDCONF_LINES 4096
/* Folders in one run path or LD_LIBRARY_PATH. Bazel writes a few hundred. */
#define LIMIT_SEARCH_FOLDERS 4096
/* Folders visited and dependencies walked to resolve one image. A large Python environment takes under 1% of this. */
#define LIMIT_RESOLVE_STEPS 20000000
/* Scripts, wrappers and interpreters followed from the entrypoint. */
#define LIMIT_ENTRY_PROGRAMS 32
/* Installed frameworks that get their special handling; further ones fall to the general rules. Real images have
 * under 20. */
#define LIMIT_FRAMEWORKS 1024
/* Names in LD_PRELOAD or /etc/ld.so.preload. Real ones have one or two. */
#define LIMIT_PRELOADS 64
