#include "ingest/ingest.h"

#include <jansson.h>

#include "base/limits.h"
#include "image/select_manifest.h"
#include "ingest/open.h"
#include "ingest/reading.h"
#include "ingest/settings.h"
#include "inventory/merge.h"

/* An inventory that was handed out. */
struct loaded {
	struct inventory *inventory;
	struct reading *reading;
	struct description description;
};

/* All that loader_release() frees. */
struct batch {
	struct arena *arena;
	struct map by_reference;
	VEC(struct reading *) readings;
	VEC(struct loaded) loaded;
};

struct loader {
	struct arena *arena;
	struct load_settings settings;
	struct registries *registries;
	struct shelf shelf;
	struct batch batch;
};

struct request {
	const char *reference;
	struct platform platform;
	bool metadata_only;
};

struct loader *loader_new(const struct load_options *options, struct error *error)
{
	struct arena *arena = arena_new();
	struct loader *loader = arena_object(arena, struct loader);

	if (!load_settings_read(arena, options, &loader->settings, error)) {
		arena_free(arena);
		return NULL;
	}
	/* Jansson asks for this before any thread uses it. */
	json_object_seed(0);
	loader->arena = arena;
	loader->registries = registries_new(&loader->settings.source);
	loader->shelf.cache.folder = options->no_cache ? NULL : cache_folder(arena, options->cache_dir);
	loader->shelf.cache.limit = loader->settings.cache_limit;
	shelf_start(&loader->shelf);
	loader->batch.arena = arena_new();
	return loader;
}

static void end_batch(struct loader *loader)
{
	vec_each(loaded, &loader->batch.loaded)
		inventory_free(loaded->inventory);
	vec_each(reading, &loader->batch.readings)
		source_free((*reading)->source);
	arena_free(loader->batch.arena);
	shelf_end(&loader->shelf);
}

void loader_release(struct loader *loader)
{
	end_batch(loader);
	loader->batch = (struct batch){.arena = arena_new()};
	shelf_start(&loader->shelf);
}

void loader_free(struct loader *loader)
{
	if (!loader)
		return;
	end_batch(loader);
	registries_free(loader->registries);
	arena_free(loader->arena);
}

/* A failure to open is remembered too: what a pipe gave is gone, and a dead server need not be waited for twice. */
static struct reading *open_reading(struct loader *loader, const char *reference, struct error *error)
{
	struct batch *batch = &loader->batch;
	struct reading *reading = map_get(&batch->by_reference, reference);

	if (!reading) {
		reading = arena_object(batch->arena, struct reading);
		*reading = (struct reading){.reference = arena_string(batch->arena, reference),
					    .options = &loader->settings.options,
					    .shelf = &loader->shelf};
		reading->source = source_open(reference, loader->registries, &loader->settings.source, error);
		if (!reading->source)
			reading->failure = *error;
		map_put(batch->arena, &batch->by_reference, reading->reference, reading);
		vec_push(batch->arena, &batch->readings, reading);
	}
	if (!reading->source)
		*error = reading->failure;
	return reading->source ? reading : NULL;
}

static const struct inventory *find_loaded(const struct loader *loader, const struct reading *reading,
					   const struct description *description)
{
	vec_each(loaded, &loader->batch.loaded) {
		const struct description *other = &loaded->description;

		if (loaded->reading == reading && string_equal(other->identity, description->identity) &&
		    other->image.metadata_only == description->image.metadata_only &&
		    other->image.platform_missing == description->image.platform_missing)
			return loaded->inventory;
	}
	return NULL;
}

static const struct inventory *keep(struct loader *loader, struct reading *reading,
				    const struct description *description, struct inventory *inventory)
{
	if (inventory)
		vec_push(loader->batch.arena, &loader->batch.loaded, (struct loaded){inventory, reading, *description});
	return inventory;
}

static const struct inventory *load_saved(struct loader *loader, struct reading *reading, bool metadata_only,
					  struct error *error)
{
	struct description description = {0};
	const struct inventory *whole = find_loaded(loader, reading, &description);
	auto_text struct text json = {0};

	if (!whole && !reading->failure.kind &&
	    stream_collect(reading->source->saved, LIMIT_SAVED_INVENTORY_SIZE, &json, &reading->failure))
		whole = keep(loader, reading, &description,
			     inventory_parse(json.bytes, json.length, &reading->failure));
	if (!whole)
		*error = reading->failure;
	if (!whole || !metadata_only)
		return whole;
	description.image = whole->image;
	description.image.metadata_only = true;
	struct inventory *outline = inventory_merge(&description.image, NULL, 0, error);

	if (outline)
		outline->saved = true;
	return keep(loader, reading, &description, outline);
}

static bool describe(struct reading *reading, const struct request *request, struct arena *arena,
		     struct description *description, struct error *error)
{
	struct source *source = reading->source;

	*description = source->outline;
	description->image.platform_missing = !platform_rank(&description->platform, &request->platform);
	bool outline_serves =
		description->image.config.present && (request->metadata_only || description->image.platform_missing);

	if (source->shape == SHAPE_TREE || (source->shape == SHAPE_STREAM && outline_serves))
		return true;
	if (source->shape == SHAPE_STREAM && !read_stream(reading, error))
		return false;
	struct store *store = reading->catalog ? &reading->catalog->store : source->store;

	if (!store)
		return true;
	return choose_image(store, source->selector, &request->platform, arena, description, error) &&
	       (request->metadata_only || description->image.platform_missing ||
		locate_layers(store, description, error));
}

static struct inventory *build(struct reading *reading, const struct description *description, struct error *error)
{
	const struct image *image = &description->image;

	if (image->metadata_only)
		return inventory_merge(image, NULL, 0, error);
	if (reading->source->shape != SHAPE_STORE && !reading->catalog)
		return read_tree(reading, error) ? inventory_merge(image, &reading->tree, 1, error) : NULL;
	auto_free const struct record **records = memory_new(description->layers.count + 1, sizeof(*records));

	if (!(reading->catalog ? bind_layers : read_layers)(reading, description, records, error))
		return NULL;
	return inventory_merge(image, records, description->layers.count, error);
}

static const struct inventory *load_from(struct loader *loader, struct reading *reading, const struct request *request,
					 struct error *error)
{
	struct description description;

	if (reading->source->shape == SHAPE_SAVED)
		return load_saved(loader, reading, request->metadata_only, error);
	auto_arena struct arena *arena = arena_new();

	if (!describe(reading, request, arena, &description, error))
		return NULL;
	description.image.reference = request->reference;
	description.image.source = reading->source->kind;
	description.image.metadata_only = request->metadata_only || description.image.platform_missing;
	const struct inventory *known = find_loaded(loader, reading, &description);

	if (known)
		return known;
	struct inventory *inventory = build(reading, &description, error);

	arena_adopt(loader->batch.arena, arena);
	arena = NULL;
	return keep(loader, reading, &description, inventory);
}

/* As `docker run --platform` does, a bare name goes on to the registry if the local copy is for another platform. */
static const struct inventory *load_elsewhere(struct loader *loader, const struct reading *local,
					      const struct request *request)
{
	const char *rest;
	struct error ignored;

	if (!local->source->from_registry || reference_transport(local->reference, &rest) != TRANSPORT_ANY)
		return NULL;
	struct reading *remote = open_reading(loader, arena_printf(loader->batch.arena, "docker://%s", rest), &ignored);

	return remote ? load_from(loader, remote, request, &ignored) : NULL;
}

static const struct inventory *load(struct loader *loader, const char *reference, enum cpu cpu, bool metadata_only,
				    struct error *error)
{
	const struct load_settings *settings = &loader->settings;
	struct request request = {.platform = settings->options.platform ? settings->platform : platform_of_cpu(cpu),
				  .metadata_only = metadata_only};
	struct reading *reading = open_reading(loader, reference, error);

	if (!reading)
		return NULL;
	request.reference = reading->reference;
	const struct inventory *inventory = load_from(loader, reading, &request, error);
	const struct inventory *other =
		inventory && inventory->image.platform_missing ? load_elsewhere(loader, reading, &request) : NULL;

	return other ? other : inventory;
}

const struct inventory *loader_load(struct loader *loader, const char *reference, enum cpu cpu, struct error *error)
{
	return load(loader, reference, cpu, loader->settings.options.quick, error);
}

const struct inventory *loader_peek(struct loader *loader, const char *reference, enum cpu cpu, struct error *error)
{
	return load(loader, reference, cpu, true, error);
}

bool loader_tags(struct loader *loader, const char *repository, struct arena *arena, struct strings *tags,
		 struct error *error)
{
	return registry_tags(loader->registries, repository, arena, tags, error);
}

bool loader_revisit(struct loader *loader, const struct inventory *inventory, layer_visitor *visit, void *context,
		    struct error *error)
{
	if (inventory->saved)
		return error_set(error, ERROR_USAGE,
				 "a saved inventory holds none of the image's bytes; name the image itself");
	vec_each(loaded, &loader->batch.loaded)
		if (loaded->inventory == inventory && !inventory->image.metadata_only)
			return revisit(loaded->reading, &loaded->description, visit, context, error);
	return error_set(error, ERROR_USAGE, "the image's layers were not read");
}
