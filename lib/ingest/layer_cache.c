#include "ingest/layer_cache.h"

#define QUOTED(number) #number
#define RECORD_KIND(version) "record" QUOTED(version)

void layer_cache_start(struct layer_cache *layers_read)
{
	pthread_mutex_init(&layers_read->lock, NULL);
	layers_read->arena = arena_new();
	layers_read->by_digest = (struct map){0};
	layers_read->records = (__typeof__(layers_read->records)){0};
}

void layer_cache_end(struct layer_cache *layers_read)
{
	vec_each(record, &layers_read->records)
		record_free(*record);
	arena_free(layers_read->arena);
	pthread_mutex_destroy(&layers_read->lock);
}

static void hold(struct layer_cache *layers_read, const char *digest, struct record *record)
{
	pthread_mutex_lock(&layers_read->lock);
	vec_push(layers_read->arena, &layers_read->records, record);
	if (digest)
		map_put(layers_read->arena, &layers_read->by_digest, arena_string(layers_read->arena, digest), record);
	pthread_mutex_unlock(&layers_read->lock);
}

const struct record *layer_cache_find(struct layer_cache *layers_read, const char *digest)
{
	auto_text struct text encoded = {0};
	struct error ignored;

	pthread_mutex_lock(&layers_read->lock);
	struct record *record = map_get(&layers_read->by_digest, digest);

	pthread_mutex_unlock(&layers_read->lock);
	if (record || !cache_get(&layers_read->cache, RECORD_KIND(SCANNER_VERSION), digest, &encoded))
		return record;
	record = record_decode(encoded.bytes, encoded.length, &ignored);
	if (record)
		hold(layers_read, digest, record);
	return record;
}

void layer_cache_add(struct layer_cache *layers_read, const char *digest, struct record *record)
{
	auto_text struct text encoded = {0};

	if (digest && layers_read->cache.folder) {
		record_encode(record, &encoded);
		cache_put(&layers_read->cache, RECORD_KIND(SCANNER_VERSION), digest, &encoded);
	}
	hold(layers_read, digest, record);
}
