#include "load/reading.h"

#include <sys/param.h>

struct meter {
	const struct reading *reading;
	uint64_t total;
};

static void report(const struct meter *meter, bool finished)
{
	const struct load_options *options = meter->reading->options;
	uint64_t done = meter->reading->source->watch.stored;
	struct load_progress progress = {.reference = meter->reading->reference,
					 .done = meter->total ? MIN(done, meter->total) : done,
					 .total = meter->total,
					 .finished = finished};

	if (options->progress)
		options->progress(&progress, options->progress_context);
}

static void tick(void *context)
{
	report(context, false);
}

bool reading_run(struct reading *reading, struct work work, uint64_t total, struct error *error)
{
	struct watch *watch = &reading->source->watch;
	struct meter meter = {reading, total};

	work.watch = watch;
	work.tick = tick;
	work.tick_context = &meter;
	bool done = workers_run(&work, reading->options->jobs, error);

	watch->stopped = false;
	report(&meter, true);
	cache_trim(&reading->shelf->cache);
	return done;
}

struct record *reading_scan(struct reading *reading, struct entries *entries, struct error *error)
{
	if (!entries)
		return NULL;
	struct record *record = scan_entries(entries, error);

	/* Freeing waits for the threads that read ahead, and they may be waiting for a silent peer. */
	if (!record)
		reading->source->watch.stopped = true;
	entries->free(entries);
	return record;
}

bool reading_take_tree(struct reading *reading, const struct record *record, const struct wrapping *wrapping,
		       struct error *error)
{
	const struct source *source = reading->source;

	/* What has a config is an image itself, whatever it holds. */
	if (!source->outline.image.config.present && !reading->options->quick &&
	    !wrapping_check(wrapping, source->kind, error))
		return false;
	reading->tree = record;
	return true;
}

static bool scan_tree(size_t index, void *context, struct error *error)
{
	struct reading *reading = context;
	struct source *source = reading->source;
	struct wrapping wrapping = {.recognises = scan_recognises};
	struct record *record =
		reading_scan(reading, wrapping_observe(&wrapping, source->entries(source, error)), error);

	(void)index;
	if (!record)
		return false;
	shelf_add(reading->shelf, NULL, record);
	return reading_take_tree(reading, record, &wrapping, error);
}

bool read_tree(struct reading *reading, struct error *error)
{
	struct work work = {.count = 1, .task = scan_tree, .context = reading};

	if (!reading->tree && !reading->failure.kind && !reading_run(reading, work, reading->source->size, error))
		reading->failure = *error;
	if (!reading->tree)
		*error = reading->failure;
	return reading->tree != NULL;
}
