/* The names that a Python module defines, as a set of short hashes. A name that is there is always found. */
#pragma once

#include "base/text.h"
#include "scan/record.h"

/* `hashes` collects them in any order, and may repeat them. */
void name_hashes_add(struct text *hashes, struct chunk name);
/* Makes a set of them, for `python_source.names`. Sorts `hashes`. */
const char *name_hashes_finish(struct arena *arena, struct text *hashes);

struct name_set {
	const char *hashes;
	size_t count;
};

/* `hashes` may be NULL. */
struct name_set name_set_of(const char *hashes);
bool name_set_has(struct name_set set, const char *name);
