/* The names that a Python module defines, as a set of short hashes. A name that is there is always found. */
#pragma once

#include "scan/record.h"

enum { PYTHON_NAME_HASHES = 4096 };

struct name_set {
	uint64_t bits[PYTHON_NAME_HASHES / 64];
};

void name_set_add(struct name_set *set, struct chunk name);
/* For `python_source.names`. */
const char *name_set_spell(struct arena *arena, const struct name_set *set);

/* False only if the module is known to lack the name. */
bool python_may_define(const struct python_source *source, const char *name);
