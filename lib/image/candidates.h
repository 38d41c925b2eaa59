/* The images that a store offers, found by walking its indexes. Attestations and other artifacts are left out. */
#pragma once

#include "image/config.h"

struct candidate {
	struct blob manifest;     /* without a digest for an item of Docker's manifest.json */
	size_t position;          /* of the item it came from, in index.json or manifest.json */
	const char *name;         /* of that item; may be NULL */
	const char *index_digest; /* of the outermost index it is in; may be NULL */
	struct platform platform;
	bool platform_listed;    /* an index states the platform */
	const char *unsupported; /* why its manifest cannot be opened; NULL if it can */
};

struct candidates {
	struct candidate *items;
	size_t count, capacity;
};

/* True if the store has an OCI index or Docker's list of images at its top. */
bool store_lists_images(struct store *store);
/* `selector` is a tag, a name, a digest or "@POSITION", or NULL for all. Succeeds only with at least one. */
bool candidates_list(struct store *store, const char *selector, struct arena *arena, struct candidates *found,
		     struct error *error);
/* Reads its manifest and config. */
bool candidate_describe(struct store *store, const struct candidate *candidate, struct arena *arena,
			struct description *description, struct error *error);
