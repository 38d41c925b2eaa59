#include "host/libraries.h"

#include "base/text.h"

bool libraries_owns_table(const char *key)
{
	return string_equal(key, "libraries");
}

bool libraries_read_table(struct arena *arena, const struct value *table, struct libraries *libraries,
			  struct error *error)
{
	return value_read_strings(arena, table, "reserved", &libraries->reserved, error);
}
