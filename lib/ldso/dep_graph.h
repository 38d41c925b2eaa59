/* Every process that an image could run on the GPU, resolved once for each environment and not for each host. */
#pragma once

#include "ldso/entrypoint.h"
#include "ldso/load_set.h"

struct graph_options {
	struct strings env;             /* the image's, with the host's over it */
	const char *entrypoint;         /* replaces the image's; may be NULL */
	const struct binary_file *only; /* --only; may be NULL */
	bool cache_rebuilt;
};

/* A link_error as one process meets it. */
struct process_fault {
	const struct load_set *load;
	const struct link_error *link_error;
	bool soft;
};

struct dep_graph {
	struct graph_options options;
	struct search search;
	struct entry_programs entry;
	VEC(struct load_set *) loads;
	VEC(struct process_fault) link_errors;
	/* A deciding object whose own run path holds a libcuda.so.1, or NULL. */
	const struct requester *driver_requester;
	bool libraries_decide;  /* there is no application, so NVIDIA's libraries are judged for themselves */
	const char *past_limit; /* what there was too much of to follow it all: "folders in PATH"; or NULL */
};

const struct dep_graph *dep_graph_new(struct arena *arena, const struct image_model *model,
				      const struct graph_options *options);
/* The process of this file, as dep_graph_new() loads it when --only names it. */
const struct load_set *dep_graph_load_of(const struct dep_graph *graph, const struct binary_file *file);
