/* One opened reference, and the ways in which its bytes become records. */
#pragma once

#include "image/archive_store.h"
#include "image/wrapper_archive.h"
#include "ingest/ingest.h"
#include "ingest/layer_cache.h"
#include "ingest/workers.h"

struct reading {
	const char *reference;
	const struct ingest_options *options; /* with the number of jobs settled */
	struct layer_cache *layers_read;
	struct source *source;
	const struct record *tree; /* of a tree or a flat tar, once it is read */
	struct catalog *catalog;   /* of a stream that proved to be an archive of images */
	bool streamed;             /* the stream's one pass is over */
	struct error failure;      /* of that pass */
};

/* Reads a source that is one tree, unless that was done before. */
bool read_tree(struct reading *reading, struct error *error);

/* Checks that each layer is there, where that is cheap to tell, and fills in its size. */
bool locate_layers(struct store *store, struct description *description, struct error *error);
/* From a store: the layers that are not in the layer cache, in parallel. `records` gets one for each layer. */
bool read_layers(struct reading *reading, const struct description *description, const struct record **records,
		 struct error *error);

/* The one pass over a stream. Afterwards there is a catalog or, unless under `quick`, a tree. */
bool read_stream(struct reading *reading, struct error *error);
/* Matches what that pass found with an image's layers. */
bool bind_layers(struct reading *reading, const struct description *description, const struct record **records,
		 struct error *error);

/* See ingest_revisit(). */
bool revisit_layers(struct reading *reading, const struct description *description, layer_visitor *visit, void *context,
		    struct error *error);
