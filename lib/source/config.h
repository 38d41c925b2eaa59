/* The JSON documents that describe one image: its manifest, or its item in Docker's manifest.json, and its config. */
#pragma once

#include "source/image.h"
#include "source/platform.h"
#include "source/store.h"

struct description {
	struct image image;
	VEC(struct blob) layers; /* one for each of image.layers */
	struct platform platform;
	const char *identity; /* tells the images of one source apart; may be NULL */
};

/* An OCI descriptor. */
bool descriptor_read(struct arena *arena, const json_t *descriptor, struct blob *blob, struct error *error);
/* The "os", "architecture" and "variant" of a config or of a descriptor's platform. */
struct platform platform_read(struct arena *arena, const json_t *object);
/* The object that holds Env, Entrypoint and so on. It may be NULL. */
bool config_read(struct arena *arena, const json_t *settings, struct image_config *config, struct error *error);
void config_read_labels(struct arena *arena, json_t *labels, struct image_config *config);

/* Fails with ERROR_UNSUPPORTED for an artifact that is not an image. */
bool describe_manifest(struct store *store, const struct blob *manifest, struct arena *arena,
		       struct description *description, struct error *error);
bool describe_saved(struct store *store, const json_t *item, struct arena *arena, struct description *description,
		    struct error *error);
