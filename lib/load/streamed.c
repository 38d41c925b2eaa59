/* Archives that are read front to back. The manifest comes last, so layers are scanned first and bound afterwards. */
#include <stdio.h>
#include <string.h>

#include "load/reading.h"

#define CATALOG_KIND "export1"

static bool scan_member(struct stream *content, struct proof proof, void *context, struct error *error)
{
	struct reading *reading = context;

	if (proof.digest && shelf_find(reading->shelf, proof.digest)) {
		snprintf(proof.computed->text, sizeof(proof.computed->text), "%s", proof.digest);
		stream_free(content);
		return true;
	}
	auto_entries struct entries *entries = entries_of_layer(content, proof, &reading->source->watch, error);
	struct record *record = entries ? scan_entries(entries, error) : NULL;

	if (record)
		shelf_add(reading->shelf, proof.computed->text, record);
	return record != NULL;
}

/* The cache may stand in for a daemon's export only if we saw the document that the image's ID is the digest of. */
static bool proves_image_id(const struct catalog *catalog, const char *id)
{
	vec_each(member, &catalog->members)
		if ((*member)->document &&
		    string_equal(digest_of((*member)->document, (size_t)(*member)->size, id).text, id))
			return true;
	return false;
}

/* With containerd's store one ID covers all platforms, and which of them are exported depends on what was pulled. */
static const char *catalog_key(const struct source *source)
{
	const char *text = arena_printf(source->arena, "%s %s", source->image_id,
					platform_name(source->arena, &source->outline.platform));

	return arena_string(source->arena, digest_of(text, strlen(text), NULL).text);
}

static void save_catalog(struct reading *reading)
{
	const char *id = reading->source->image_id;
	auto_text struct text saved = {0};

	if (!id || !proves_image_id(reading->catalog, id))
		return;
	vec_each(member, &reading->catalog->members)
		if ((*member)->failure)
			return;
	catalog_save(reading->catalog, &saved);
	cache_put(&reading->shelf->cache, CATALOG_KIND, catalog_key(reading->source), &saved);
}

static bool restore_catalog(struct reading *reading)
{
	struct source *source = reading->source;
	auto_text struct text saved = {0};

	if (!source->image_id || !cache_get(&reading->shelf->cache, CATALOG_KIND, catalog_key(source), &saved))
		return false;
	struct catalog *catalog = catalog_new(source->arena, &source->watch);

	if (!catalog_restore(catalog, &saved))
		return false;
	vec_each(member, &catalog->members)
		if ((*member)->digest && !shelf_find(reading->shelf, (*member)->digest))
			return false;
	reading->catalog = catalog;
	return true;
}

static bool sift_stream(size_t index, void *context, struct error *error)
{
	struct reading *reading = context;
	struct source *source = reading->source;
	struct catalog *catalog = catalog_new(source->arena, &source->watch);
	struct wrapping wrapping = {.recognises = scan_recognises};
	struct entries *tar = wrapping_observe(&wrapping, source->entries(source, error));
	bool images;

	(void)index;
	if (!tar)
		return false;
	struct record *record = reading_scan(
		reading, catalog_sift(catalog, tar, reading->options->quick ? NULL : scan_member, reading), error);

	if (!record)
		return false;
	shelf_add(reading->shelf, NULL, record);
	if (!catalog_classify(catalog, &images, error))
		return false;
	if (!images)
		return reading_take_tree(reading, record, &wrapping, error) &&
		       (!source->needs_images ||
			error_set(error, ERROR_DAMAGED,
				  "not an archive of images: it has no index.json or manifest.json"));
	reading->catalog = catalog;
	if (source->kind == SOURCE_TAR)
		source->kind = SOURCE_ARCHIVE;
	save_catalog(reading);
	return true;
}

bool read_stream(struct reading *reading, struct error *error)
{
	struct work work = {.count = 1, .task = sift_stream, .context = reading};

	if (!reading->streamed && !restore_catalog(reading) &&
	    !reading_run(reading, work, reading->source->size, error))
		reading->failure = *error;
	reading->streamed = true;
	if (reading->failure.kind)
		*error = reading->failure;
	return !reading->failure.kind;
}

static const struct record *record_of(struct reading *reading, const struct blob *blob, struct error *error)
{
	const struct member *member = catalog_find(reading->catalog, blob, error);

	if (!member)
		return NULL;
	if (member->failure)
		*error = *member->failure;
	else if (!member->digest)
		error_format(error, ERROR_DAMAGED, "%s is not a tar", member->path + 1);
	else if (digest_check(member->digest, blob->digest, error))
		return shelf_find(reading->shelf, member->digest);
	return NULL;
}

bool bind_layers(struct reading *reading, const struct description *description, const struct record **records,
		 struct error *error)
{
	for (size_t i = 0; i < description->layers.count; i++) {
		records[i] = record_of(reading, &description->layers.items[i], error);
		if (!records[i])
			return blame_layer(&description->layers.items[i], error);
	}
	return true;
}
