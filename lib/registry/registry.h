/* Images in a registry, by the OCI distribution protocol. */
#pragma once

#include "image/source.h"

/* Connections, credentials and tokens, shared by all the images and threads of a run. `options` must outlive it. */
struct registries;

struct registries *registries_new(const struct source_options *options);
void registries_free(struct registries *registries);

/* Fetches the manifest or index that `name` stands for. */
struct source *source_of_registry(struct registries *registries, const char *name, struct error *error);
/* `repository` may have a registry prefix. The tags are in the registry's order. */
bool registry_tags(struct registries *registries, const char *repository, struct arena *arena, struct strings *tags,
		   struct error *error);
