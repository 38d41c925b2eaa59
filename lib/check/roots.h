/* The first half of the need pass: which files are loaded for themselves, and why. It does not depend on the host. */
#pragma once

#include "ldso/dep_graph.h"

struct roots {
	struct dep_graph *graph;
	const struct binary_file *only; /* --only; may be NULL */
	struct need_of *needs;          /* by file: of a root, or of a file that nothing loads */
	bool has_application;           /* something other than NVIDIA's libraries uses the GPU */
};

extern const struct need_of left_out_by_only;

const struct roots *roots_load(struct arena *arena, const struct image_model *model,
			       const struct graph_options *options, const struct binary_file *only);
