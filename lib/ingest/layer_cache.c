#include "ingest/layer_cache.h"

#define QUOTED(number) #number
#define RECORD_KIND(version) "record" QUOTED(version)

void shelf_start(struct shelf *shelf)
{
	pthread_mutex_init(&shelf->lock, NULL);
	shelf->arena = arena_new();
	shelf->by_digest = (struct map){0};
	shelf->records = (__typeof__(shelf->records)){0};
}

void shelf_end(struct shelf *shelf)
{
	vec_each(record, &shelf->records)
		record_free(*record);
	arena_free(shelf->arena);
	pthread_mutex_destroy(&shelf->lock);
}

static void hold(struct shelf *shelf, const char *digest, struct record *record)
{
	pthread_mutex_lock(&shelf->lock);
	vec_push(shelf->arena, &shelf->records, record);
	if (digest)
		map_put(shelf->arena, &shelf->by_digest, arena_string(shelf->arena, digest), record);
	pthread_mutex_unlock(&shelf->lock);
}

const struct record *shelf_find(struct shelf *shelf, const char *digest)
{
	auto_text struct text encoded = {0};
	struct error ignored;

	pthread_mutex_lock(&shelf->lock);
	struct record *record = map_get(&shelf->by_digest, digest);

	pthread_mutex_unlock(&shelf->lock);
	if (record || !cache_get(&shelf->cache, RECORD_KIND(SCANNER_VERSION), digest, &encoded))
		return record;
	record = record_decode(encoded.bytes, encoded.length, &ignored);
	if (record)
		hold(shelf, digest, record);
	return record;
}

void shelf_add(struct shelf *shelf, const char *digest, struct record *record)
{
	auto_text struct text encoded = {0};

	if (digest && shelf->cache.folder) {
		record_encode(record, &encoded);
		cache_put(&shelf->cache, RECORD_KIND(SCANNER_VERSION), digest, &encoded);
	}
	hold(shelf, digest, record);
}
