/* From an image's history back to its Dockerfile. */
#pragma once

#include "base/arena.h"

/* The line behind a history entry, without what the builder added. */
const char *dockerfile_step(struct arena *arena, const char *created_by);
