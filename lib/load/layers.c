/* Layers from a store, which can be read in any order. */
#include "load/reading.h"

struct pending {
	const struct blob *blob;
	size_t index;
};

struct queue {
	struct reading *reading;
	VEC(struct pending) layers;
};

bool blame_layer(const struct blob *blob, struct error *error)
{
	return error_wrap(error, "layer %.19s", blob->digest);
}

bool locate_layers(struct store *store, struct description *description, struct error *error)
{
	for (size_t i = 0; store->locate && i < description->layers.count; i++) {
		struct blob *blob = &description->layers.items[i];

		if (!store->locate(store, blob, error)) {
			if (error->kind == ERROR_NOT_FOUND)
				error->kind = ERROR_DAMAGED;
			return blame_layer(blob, error);
		}
		description->image.layers.items[i].size = blob->size;
	}
	return true;
}

struct entries *open_layer(struct reading *reading, const struct blob *blob, struct error *error)
{
	struct source *source = reading->source;
	struct stream *stream = source->store->open(source->store, blob, error);

	return stream ? entries_of_layer(stream, blob_proof(blob), &source->watch, error) : NULL;
}

static bool scan_layer(size_t index, void *context, struct error *error)
{
	const struct queue *queue = context;
	const struct blob *blob = queue->layers.items[index].blob;
	struct record *record = reading_scan(queue->reading, open_layer(queue->reading, blob, error), error);

	if (!record)
		return blame_layer(blob, error);
	shelf_add(queue->reading->shelf, blob->digest, record);
	return true;
}

/* The largest layer bounds the time, so it must not be the one left for last. */
static int largest_first(const void *left, const void *right)
{
	const struct pending *one = left, *other = right;

	if (one->blob->size != other->blob->size)
		return one->blob->size < other->blob->size ? 1 : -1;
	return one->index < other->index ? -1 : 1;
}

uint64_t layers_size(const struct description *description)
{
	uint64_t size = 0;

	vec_each(blob, &description->layers)
		size += blob->size;
	return size;
}

bool read_layers(struct reading *reading, const struct description *description, const struct record **records,
		 struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	struct queue queue = {.reading = reading};
	struct map seen = {0};
	uint64_t total = 0;

	for (size_t i = 0; i < description->layers.count; i++) {
		const struct blob *blob = &description->layers.items[i];

		if (map_mark(arena, &seen, blob->digest) && !shelf_find(reading->shelf, blob->digest)) {
			vec_push(arena, &queue.layers, (struct pending){blob, i});
			total += blob->size;
		}
	}
	vec_sort(&queue.layers, largest_first);
	watch_reset(&reading->source->watch, layers_size(description));
	struct work work = {.count = queue.layers.count, .task = scan_layer, .context = &queue};

	if (work.count && !reading_run(reading, work, total, error))
		return false;
	for (size_t i = 0; i < description->layers.count; i++)
		records[i] = shelf_find(reading->shelf, description->layers.items[i].digest);
	return true;
}
