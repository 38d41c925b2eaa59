/* What only knowledge can tell of well-known libraries and packages: policies/facts/libraries.yaml. */
#pragma once

#include "host/document.h"

struct libraries {
	struct strings reserved;
};

/* True if this top-level key of a facts file is one of ours. */
bool libraries_owns_table(const char *key);
/* Reads one such table. Rows read later take precedence. */
bool libraries_read_table(struct arena *arena, const struct value *table, struct libraries *libraries,
			  struct error *error);
