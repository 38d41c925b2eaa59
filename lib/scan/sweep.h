/* The search through a binary for modules, library names and the static CUDA runtime. */
#pragma once

#include "scan/modules.h"

/* Set up `modules`, whose arena serves the rest too, and zero the rest. */
struct sweep {
	struct modules modules;
	struct strings library_names; /* each once */
	bool runtime_message;         /* it holds a message that only the CUDA runtime has */
	struct version compiler; /* the release in a compiler's banner */
	struct map seen;
};

/* Reads to the end of the file. */
void sweep_file(struct sweep *sweep, struct reader *in);
