/* The container's start on one host: whether it is let in, and which libcuda.so.1 ends up loaded. */
#pragma once

#include "device/module.h"
#include "ldso/dep_graph.h"
#include "runtime/compat.h"
#include "runtime/prestart.h"

/* What put a forward-compatibility folder on the search path. */
enum compat_switch {
	SWITCH_IMAGE, /* the image's own settings, or nothing did */
	SWITCH_RUNTIME,
	SWITCH_SHELL, /* the start-up script of an NGC image */
};

struct container_setup {
	enum launch launch;
	struct prestart prestart;
	struct search search;         /* with the host's driver in its place */
	struct resolution resolution; /* of libcuda.so.1 */
	enum driver_state state;
	const struct binary_file *copy; /* the image's libcuda, if that won */
	enum compat_switch switched_by;
	const struct binary_file *idle_compat;    /* a copy that would work, if only a shell started first */
	const struct binary_file *refused_compat; /* one that toolkit 1.20 leaves off, and earlier ones switch on */
	bool lacks_jit;                           /* the copy has no PTX compiler beside it */
	struct device device;                     /* with the host's CUDA, where the copy does not work */
};

/* With `host_driver_only`, nothing switches forward compatibility on. */
struct container_setup container_setup_for(struct arena *arena, const struct dep_graph *graph, const struct host *host,
					   enum launch launch, bool host_driver_only);
/* True if this launch mode runs ldconfig in the container. */
bool launch_rebuilds_cache(enum launch launch);
