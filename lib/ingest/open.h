/* From what the user typed to a source. */
#pragma once

#include "image/source.h"
#include "registry/registry.h"

/* With no prefix: a path if it is or looks like one, else a local daemon's image, else the registry's. */
struct source *source_open(const char *reference, struct registries *registries, const struct source_options *options,
			   struct error *error);
