/* The records in hand, by verified digest, with the cache behind them. Safe for several threads. */
#pragma once

#include <pthread.h>

#include "base/map.h"
#include "ingest/cache.h"
#include "scan/scan.h"

struct shelf {
	struct cache cache;
	pthread_mutex_t lock; /* guards all below */
	struct arena *arena;
	struct map by_digest;
	VEC(struct record *) records;
};

void shelf_start(struct shelf *shelf);
/* Frees every record. */
void shelf_end(struct shelf *shelf);

/* NULL if the layer has to be scanned. */
const struct record *shelf_find(struct shelf *shelf, const char *digest);
/* Takes over the record. `digest` is one that we computed over its layer, or NULL. */
void shelf_add(struct shelf *shelf, const char *digest, struct record *record);
