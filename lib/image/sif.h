/* The container format of Apptainer and Singularity: a header, a table of descriptors, and their data. */
#pragma once

#include "base/target.h"
#include "base/vec.h"
#include "io/stream.h"

struct sif_object {
	uint64_t offset, size; /* inside the file; the size is 0 if there is no such object */
	const char *digest;    /* of an OCI blob */
};

struct sif {
	enum cpu cpu;
	struct sif_object root;       /* the primary partition, a SquashFS */
	struct sif_object oci_config; /* the settings of the image that it was built from */
	struct sif_object oci_index;  /* an OCI-SIF has this and blobs, and no root */
	VEC(struct sif_object) oci_blobs;
};

/* `file` can seek. */
bool sif_read(struct stream *file, struct arena *arena, struct sif *sif, struct error *error);
