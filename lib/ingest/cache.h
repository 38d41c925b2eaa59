/*
 * Small values on disk, by digest. Any number of threads and processes may share a folder. Nothing here fails: an entry
 * that cannot be read is absent, and one that cannot be written is dropped.
 */
#pragma once

#include <stdatomic.h>

#include "base/arena.h"
#include "base/text.h"

struct cache {
	const char *folder; /* NULL turns it off */
	uint64_t limit;     /* in bytes */
	atomic_bool grown;
};

/* The folder for entries under `chosen`, or else under the user's cache folder. NULL if there is none. */
const char *cache_folder(struct arena *arena, const char *chosen);

/* `kind` is a short word that says what the value is, with its format's version. `digest` must be valid. */
bool cache_get(const struct cache *cache, const char *kind, const char *digest, struct text *value);
void cache_put(struct cache *cache, const char *kind, const char *digest, const struct text *value);
/* If anything was added: removes the least recently used entries past the limit, and what killed writers left. */
void cache_trim(struct cache *cache);
