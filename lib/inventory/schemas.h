/* The parts of a saved inventory. */
#pragma once

#include "inventory/inventory.h"
#include "scan/schema.h"

enum {
	INVENTORY_SCHEMA = 1
};

/* One node, under its real path. */
struct saved_file {
	const char *path;
	enum entry_type type; /* a hard link names an earlier file, whose content it shares */
	const char *link;
	uint32_t layer;
	bool executable;
	uint32_t package; /* the `id` of its owner; 0 for none */
	const struct content *content;
};

struct saved_package {
	uint32_t id; /* never 0 */
	struct package package;
};

extern const struct schema image_schema, package_schema, saved_file_schema, deleted_schema, unread_schema;
