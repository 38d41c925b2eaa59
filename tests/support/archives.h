/* Archives as the various tools write them, and layouts put together by hand. */
#pragma once

#include "support/layout.h"

/* Members in the order of their adding. Names are relative. */
struct pack;

enum pack_format {
	PACK_PAX,
	PACK_GNU,
	PACK_ZIP,
	PACK_TAR_XZ,
	PACK_TAR_BZIP2,
};

struct pack *pack_new(enum pack_format format);
void pack_file(struct pack *pack, const char *name, struct bytes bytes);
/* `bytes`, then a hole up to `size`. For PACK_PAX. */
void pack_sparse_file(struct pack *pack, const char *name, struct bytes bytes, uint64_t size);
void pack_symlink(struct pack *pack, const char *name, const char *target);
/* A tar ends right after its end marker. */
struct bytes pack_finish(struct pack *pack);

enum save_style {
	SAVE_DOCKER_24,  /* ID/layer.tar */
	SAVE_DOCKER_25,  /* blobs/sha256/DIFF_ID, with an index.json that lists nothing, as for an image saved by ID */
	SAVE_CONTAINERD, /* compressed blobs, with index.json and manifest.json */
	SAVE_OCI,        /* the same without manifest.json */
	SAVE_CRANE,      /* HEX.tar.gz */
	SAVE_STYLES,
};

/* The image app:v1. Layers come top first and the manifests last, and a repeated layer is stored once. */
struct bytes saved_archive(const struct recipe *recipe, enum save_style style);

/* Writes a blob into a layout's folder, and returns the members of its descriptor: "digest":...,"size":... */
const char *layout_blob(const char *folder, struct bytes bytes);
/* The same for a manifest of these layers, whose config says no more than the architecture. */
const char *layout_manifest(const char *folder, const char *architecture, const struct bytes *layers, size_t count);
/* Writes index.json with these descriptors, and returns the folder. */
const char *layout_index(const char *folder, const char *descriptors);
/* A layout of one amd64 image with this one layer. */
const char *layout_of_layer(struct bytes layer);
/* Where a layout keeps the blob with this digest. */
const char *layout_blob_path(const char *folder, const char *digest);
