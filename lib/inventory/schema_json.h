/* Structs as JSON, by their shapes. A string that is not UTF-8 becomes {"hex": "..."}. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "scan/schema.h"

/* A new reference. */
json_t *schema_to_json(const struct schema *schema, const void *object);
/* Fills a zeroed struct. Keys that the schema lacks are passed over, and null counts as absent. */
bool schema_from_json(struct arena *arena, const struct schema *schema, const json_t *json, void *object,
		      struct error *error);
