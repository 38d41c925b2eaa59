#include "stream/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
	BUFFER_SIZE = 64 << 10
};

void stream_free(struct stream *stream)
{
	if (stream)
		stream->free(stream);
}

void stream_cleanup(struct stream *const *stream)
{
	stream_free(*stream);
}

void entries_cleanup(struct entries *const *entries)
{
	if (*entries)
		(*entries)->free(*entries);
}

bool stream_fill(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	*got = 0;
	for (size_t more = 1; more && *got < size; *got += more)
		if (!stream->read(stream, (char *)buffer + *got, size - *got, &more, error))
			return false;
	return true;
}

bool stream_collect(struct stream *stream, size_t limit, struct text *out, struct error *error)
{
	auto_free char *buffer = memory_resize(NULL, BUFFER_SIZE, 1);

	for (size_t total = 0, got = 1; got;) {
		if (!stream->read(stream, buffer, BUFFER_SIZE, &got, error))
			return false;
		total += got;
		if (total > limit || (stream->size_known && stream->size > limit))
			return error_set(error, ERROR_LIMIT, "larger than the limit of %zu bytes", limit);
		text_append(out, buffer, got);
	}
	return true;
}

bool stream_drain(struct stream *stream, struct error *error)
{
	auto_free char *buffer = memory_resize(NULL, BUFFER_SIZE, 1);

	for (size_t got = 1; got;)
		if (!stream->read(stream, buffer, BUFFER_SIZE, &got, error))
			return false;
	return true;
}

size_t chunk_take(struct chunk *chunk, void *buffer, size_t size)
{
	size_t count = MIN(size, chunk->size);

	if (count) {
		memcpy(buffer, chunk->bytes, count);
		chunk->bytes += count;
		chunk->size -= count;
	}
	return count;
}

struct chunk chunk_of_zeros(uint64_t size)
{
	static unsigned char zeros[BUFFER_SIZE]; /* not const, which would put it in the program's file */

	return (struct chunk){zeros, (size_t)MIN(size, sizeof(zeros))};
}

/* Bytes in hand, then those of a stream or of an entry, if there is one. */
struct buffered {
	struct stream stream;
	struct chunk pending;
	struct stream *rest;
	struct entries *entries;
	unsigned char kept[];
};

static bool read_buffered(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct buffered *self = (struct buffered *)stream;

	if (!self->pending.size && self->rest)
		return self->rest->read(self->rest, buffer, size, got, error);
	if (!self->pending.size && self->entries && !self->entries->read(self->entries, &self->pending, error))
		return false;
	*got = chunk_take(&self->pending, buffer, size);
	return true;
}

static void free_buffered(struct stream *stream)
{
	stream_free(((struct buffered *)stream)->rest);
	free(stream);
}

static struct buffered *new_buffered(size_t kept, bool size_known, uint64_t size)
{
	struct buffered *self = memory_new(1, sizeof(*self) + kept);

	self->stream =
		(struct stream){.read = read_buffered, .free = free_buffered, .size_known = size_known, .size = size};
	return self;
}

struct stream *stream_of_memory(const void *bytes, size_t size)
{
	struct buffered *self = new_buffered(0, true, size);

	self->pending = (struct chunk){bytes, size};
	return &self->stream;
}

struct stream *stream_of_entry(struct entries *entries, const struct entry *entry)
{
	struct buffered *self = new_buffered(0, entry->size_known, entry->size);

	self->entries = entries;
	return &self->stream;
}

bool stream_peek(struct stream **stream, struct head *head, struct error *error)
{
	struct stream *inner = *stream;

	if (!stream_fill(inner, head->bytes, sizeof(head->bytes), &head->size, error))
		return false;
	if (inner->seek) {
		inner->seek(inner, 0);
		return true;
	}
	struct buffered *self = new_buffered(head->size, inner->size_known, inner->size);

	memcpy(self->kept, head->bytes, head->size);
	self->pending = (struct chunk){self->kept, head->size};
	self->rest = inner;
	*stream = &self->stream;
	return true;
}

bool head_has(const struct head *head, size_t offset, const void *magic, size_t size)
{
	return head->size >= offset + size && memcmp(head->bytes + offset, magic, size) == 0;
}
