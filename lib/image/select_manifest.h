/* Walks a store's indexes, and picks one image by name and platform. Attestations and other artifacts are left out. */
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

NAMED_VEC(candidates, struct candidate);

/* True if the store has an OCI index or Docker's list of images at its top. */
bool store_lists_images(struct store *store);

/* If none is for that platform, the description has `image.platform_missing`. `selector` may be NULL. */
bool choose_image(struct store *store, const char *selector, const struct platform *wanted, struct arena *arena,
		  struct description *description, struct error *error);
