/* Structs as JSON, by their shapes. A string that is not UTF-8 becomes {"hex": "..."}. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "scan/schema.h"

/* A new reference. */
json_t *shape_to_json(const struct shape *shape, const void *object);
/* Fills a zeroed struct. Keys that the shape lacks are passed over, and null counts as absent. */
bool shape_from_json(struct arena *arena, const struct shape *shape, const json_t *json, void *object,
		     struct error *error);
