#include "io/chunk_reader.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

/* Enough in hand to ride out a scheduler's time slice. After a seek, little is read, as the next may be near. */
enum {
	SLOT_COUNT = 8,
	DEEP_SLOT_COUNT = 64,
	SLOT_SIZE = 512 << 10,
	DEMAND_SIZE = 256 << 10,
	AFTER_SEEK_SIZE = 16 << 10,
	THREAD_STACK_SIZE = 1 << 20,
};

/* Only one feed at a time is deep, since the memory budget has room for one. The largest layer asks first. */
static atomic_flag deep_feed_taken = ATOMIC_FLAG_INIT;

struct feed {
	struct stream *stream;
	unsigned char *memory;
	uint64_t position;
	size_t demand, slots;
	bool threaded;
	pthread_t thread;
	pthread_mutex_t lock; /* guards all below */
	pthread_cond_t changed;
	size_t sizes[DEEP_SLOT_COUNT];
	uint64_t filled, taken, released; /* counts of slots */
	bool ended, closing, failed;
	struct error failure;
};

/* Waits for an empty slot. False if the feed is closing. */
static bool await_room(struct feed *feed)
{
	pthread_mutex_lock(&feed->lock);
	while (!feed->closing && feed->filled - feed->released == feed->slots)
		pthread_cond_wait(&feed->changed, &feed->lock);
	bool open = !feed->closing;

	pthread_mutex_unlock(&feed->lock);
	return open;
}

static void *read_ahead(void *context)
{
	struct feed *feed = context;

	while (!feed->ended && await_room(feed)) {
		size_t slot = feed->filled % feed->slots, got;
		bool read = stream_fill(feed->stream, feed->memory + slot * SLOT_SIZE, SLOT_SIZE, &got, &feed->failure);

		pthread_mutex_lock(&feed->lock);
		feed->sizes[slot] = got;
		feed->filled += read && got;
		feed->failed = !read;
		feed->ended = !read || got < SLOT_SIZE;
		pthread_mutex_unlock(&feed->lock);
		pthread_cond_signal(&feed->changed);
	}
	return NULL;
}

static bool take_slot(struct feed *feed, struct chunk *chunk, struct error *error)
{
	size_t slot = feed->taken % feed->slots;

	pthread_mutex_lock(&feed->lock);
	feed->released = feed->taken;
	/* Waking the other side for several slots at once halves the switches of thread. */
	if (feed->filled - feed->released <= feed->slots - SLOT_COUNT / 2)
		pthread_cond_signal(&feed->changed);
	while (feed->taken == feed->filled && !feed->ended)
		pthread_cond_wait(&feed->changed, &feed->lock);
	bool ready = feed->taken < feed->filled, failed = !ready && feed->failed;

	*chunk = (struct chunk){feed->memory + slot * SLOT_SIZE, ready ? feed->sizes[slot] : 0};
	feed->taken += ready;
	pthread_mutex_unlock(&feed->lock);
	if (failed)
		*error = feed->failure;
	return !failed;
}

static struct feed *new_feed(struct stream *stream, size_t memory)
{
	struct feed *feed = memory_new(1, sizeof(*feed));

	feed->stream = stream;
	feed->memory = memory_resize(NULL, memory, 1);
	feed->demand = AFTER_SEEK_SIZE;
	pthread_mutex_init(&feed->lock, NULL);
	pthread_cond_init(&feed->changed, NULL);
	return feed;
}

struct feed *feed_on_demand(struct stream *stream)
{
	return new_feed(stream, DEMAND_SIZE);
}

static struct feed *start_feed(struct stream *stream, size_t slots)
{
	struct feed *feed = new_feed(stream, slots * SLOT_SIZE);
	pthread_attr_t attributes;

	feed->slots = slots;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
	feed->threaded = pthread_create(&feed->thread, &attributes, read_ahead, feed) == 0;
	pthread_attr_destroy(&attributes);
	return feed;
}

struct feed *feed_ahead(struct stream *stream)
{
	if (stream->size_known && stream->size <= SLOT_SIZE)
		return feed_on_demand(stream);
	return start_feed(stream, SLOT_COUNT);
}

struct feed *feed_far_ahead(struct stream *stream)
{
	bool large = stream->size_known && stream->size > (uint64_t)4 * DEEP_SLOT_COUNT * SLOT_SIZE;

	if (large && !atomic_flag_test_and_set(&deep_feed_taken))
		return start_feed(stream, DEEP_SLOT_COUNT);
	return feed_ahead(stream);
}

void feed_free(struct feed *feed)
{
	if (feed->threaded) {
		pthread_mutex_lock(&feed->lock);
		feed->closing = true;
		pthread_mutex_unlock(&feed->lock);
		pthread_cond_signal(&feed->changed);
		pthread_join(feed->thread, NULL);
	}
	pthread_cond_destroy(&feed->changed);
	pthread_mutex_destroy(&feed->lock);
	stream_free(feed->stream);
	free(feed->memory);
	if (feed->slots == DEEP_SLOT_COUNT)
		atomic_flag_clear(&deep_feed_taken);
	free(feed);
}

static bool read_on_demand(struct feed *feed, struct chunk *chunk, struct error *error)
{
	size_t size = feed->demand;

	feed->demand = MIN(size * 2, DEMAND_SIZE);
	chunk->bytes = feed->memory;
	return feed->stream->read(feed->stream, feed->memory, size, &chunk->size, error);
}

bool feed_next(struct feed *feed, struct chunk *chunk, struct error *error)
{
	if (!(feed->threaded ? take_slot(feed, chunk, error) : read_on_demand(feed, chunk, error)))
		return false;
	feed->position += chunk->size;
	return true;
}

uint64_t feed_position(const struct feed *feed)
{
	return feed->position;
}

bool feed_can_seek(const struct feed *feed)
{
	return !feed->threaded && feed->stream->seek;
}

uint64_t feed_size(const struct feed *feed)
{
	return feed->stream->size;
}

void feed_seek(struct feed *feed, uint64_t position)
{
	feed->position = MIN(position, feed->stream->size);
	feed->demand = AFTER_SEEK_SIZE;
	feed->stream->seek(feed->stream, feed->position);
}

struct ahead {
	struct stream stream;
	struct feed *feed;
	struct chunk pending;
};

static bool copy_ahead(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct ahead *self = (struct ahead *)stream;

	if (!self->pending.size && !feed_next(self->feed, &self->pending, error))
		return false;
	*got = chunk_take(&self->pending, buffer, size);
	return true;
}

static void free_ahead(struct stream *stream)
{
	feed_free(((struct ahead *)stream)->feed);
	free(stream);
}

struct stream *stream_ahead(struct stream *stream)
{
	struct ahead *self = memory_new(1, sizeof(*self));

	self->stream = (struct stream){
		.read = copy_ahead, .free = free_ahead, .size_known = stream->size_known, .size = stream->size};
	self->feed = feed_ahead(stream);
	return &self->stream;
}
