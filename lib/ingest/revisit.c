/* A second pass over an image's entries. */
#include "base/path.h"
#include "ingest/reading.h"

struct visit {
	layer_visitor *visitor;
	void *context;
};

/* Takes over `entries`, which may be NULL after a failure to open them. */
static bool visit_entries(struct visit visit, size_t layer, struct entries *entries, struct error *error)
{
	auto_entries struct entries *owned = entries;

	return owned && visit.visitor((uint32_t)layer, owned, visit.context, error);
}

/* The layer that each member's files belong to, by the member's path. Of a repeated layer, the top copy counts. */
static struct map layers_by_path(struct arena *arena, const struct catalog *catalog,
				 const struct description *description)
{
	struct map layers = {0};
	struct error ignored;

	vec_each(blob, &description->layers) {
		const struct member *member = catalog_find(catalog, blob, &ignored);

		if (member)
			map_put(arena, &layers, member->path, blob);
	}
	return layers;
}

static bool revisit_stream(struct reading *reading, const struct description *description, struct visit visit,
			   struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	struct map layers = layers_by_path(arena, reading->catalog, description);
	auto_entries struct entries *tar = reading->source->entries(reading->source, error);
	const struct entry *entry;

	for (size_t left = layers.count; tar && left;) {
		if (!tar->next(tar, &entry, error))
			return false;
		if (!entry)
			return error_set(error, ERROR_DAMAGED, "the image changed since it was read");
		const char *path = path_clean(arena, entry->path);
		const struct blob *blob = entry->type == ENTRY_FILE ? map_get(&layers, path) : NULL;

		if (!blob)
			continue;
		struct entries *layer = entries_of_layer(stream_of_entry(tar, entry), blob_layer_digest(blob),
							 &reading->source->io, error);

		if (!visit_entries(visit, (size_t)(blob - description->layers.items), layer, error))
			return false;
		map_put(arena, &layers, path, NULL);
		left--;
	}
	return tar != NULL;
}

bool revisit_layers(struct reading *reading, const struct description *description, layer_visitor *visit, void *context,
		    struct error *error)
{
	struct source *source = reading->source;
	struct visit each = {visit, context};

	io_reset(&source->io, source->access == ACCESS_STORE ? layers_size(description) : source->io.total);
	if (reading->catalog)
		return revisit_stream(reading, description, each, error);
	if (source->access != ACCESS_STORE)
		return visit_entries(each, 0, source->entries(source, error), error);
	for (size_t i = 0; i < description->layers.count; i++)
		if (!visit_entries(each, i, open_layer(reading, &description->layers.items[i], error), error))
			return false;
	return true;
}
