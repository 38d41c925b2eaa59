/* Every process that an image could run on the GPU, resolved once for each environment and not for each host. */
#pragma once

#include "ldso/entrypoint.h"
#include "ldso/load_set.h"

struct link_options {
	struct strings env;      /* the image's, with the host's over it */
	const char *entrypoint;  /* replaces the image's; may be NULL */
	const struct unit *only; /* --only; may be NULL */
	bool cache_rebuilt;
};

/* A fault as one process meets it. */
struct process_fault {
	const struct process *process;
	const struct fault *fault;
	bool soft;
};

struct links {
	struct link_options options;
	struct search search;
	struct entry_programs entry;
	VEC(struct process *) processes;
	VEC(struct process_fault) faults;
	/* A deciding object whose own run path holds a libcuda.so.1, or NULL. */
	const struct requester *driver_requester;
	bool libraries_decide;  /* there is no application, so NVIDIA's libraries are judged for themselves */
	const char *past_limit; /* what there was too much of to follow it all: "folders in PATH"; or NULL */
};

const struct links *links_new(struct arena *arena, const struct stack *stack, const struct link_options *options);
/* The process of this unit, as links_new() loads it when --only names it. */
const struct process *links_process_of(const struct links *links, const struct unit *unit);
