/* The records in hand, by verified digest, with the cache behind them. Safe for several threads. */
#pragma once

#include <pthread.h>

#include "base/map.h"
#include "ingest/cache.h"
#include "scan/scan.h"

struct layer_cache {
	struct cache cache;
	pthread_mutex_t lock; /* guards all below */
	struct arena *arena;
	struct map by_digest;
	VEC(struct record *) records;
};

void layer_cache_start(struct layer_cache *layers_read);
/* Frees every record. */
void layer_cache_end(struct layer_cache *layers_read);

/* NULL if the layer has to be scanned. */
const struct record *layer_cache_find(struct layer_cache *layers_read, const char *digest);
/* Takes over the record. `digest` is one that we computed over its layer, or NULL. */
void layer_cache_add(struct layer_cache *layers_read, const char *digest, struct record *record);
