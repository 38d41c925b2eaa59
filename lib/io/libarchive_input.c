#include "io/libarchive_input.h"

#include <errno.h>
#include <stdio.h>
#include <sys/param.h>

#include "io/format.h"

static la_ssize_t read_feed(struct archive *archive, void *context, const void **buffer)
{
	static const unsigned char padding[TAR_BLOCK];
	struct bridge *bridge = context;
	struct chunk chunk;

	if (bridge->failure.kind || !feed_next(bridge->feed, &chunk, &bridge->failure)) {
		archive_set_error(archive, EIO, "%s", bridge->failure.message);
		return -1;
	}
	bridge->latest = chunk;
	if (!chunk.size && !bridge->ended) {
		uint64_t end = feed_position(bridge->feed);

		bridge->ended = true;
		if (bridge->may_pad_at && end >= bridge->may_pad_at &&
		    end <= (bridge->may_pad_at + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK)
			chunk = (struct chunk){padding, -end % TAR_BLOCK};
	}
	*buffer = chunk.bytes;
	return (la_ssize_t)chunk.size;
}

static la_int64_t skip_feed(struct archive *archive, void *context, la_int64_t request)
{
	struct feed *feed = ((struct bridge *)context)->feed;
	uint64_t start = feed_position(feed);

	(void)archive;
	feed_seek(feed, start + (uint64_t)request);
	return (la_int64_t)(feed_position(feed) - start);
}

static la_int64_t seek_feed(struct archive *archive, void *context, la_int64_t offset, int whence)
{
	struct feed *feed = ((struct bridge *)context)->feed;
	uint64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? feed_position(feed) : feed_size(feed);
	uint64_t position = base + (uint64_t)offset;

	(void)archive;
	if (position > INT64_MAX)
		return ARCHIVE_FATAL;
	feed_seek(feed, position);
	return (la_int64_t)feed_position(feed);
}

void bridge_start(struct bridge *bridge, struct feed *feed)
{
	*bridge = (struct bridge){.archive = archive_read_new(), .feed = feed};
	if (!bridge->archive)
		memory_exhausted();
}

bool bridge_open(struct bridge *bridge)
{
	archive_read_set_read_callback(bridge->archive, read_feed);
	if (feed_can_seek(bridge->feed)) {
		archive_read_set_skip_callback(bridge->archive, skip_feed);
		archive_read_set_seek_callback(bridge->archive, seek_feed);
	}
	archive_read_set_callback_data(bridge->archive, bridge);
	return archive_read_open1(bridge->archive) == ARCHIVE_OK;
}

bool bridge_failure(const struct bridge *bridge, struct error *error)
{
	const char *reason = archive_error_string(bridge->archive);

	if (bridge->failure.kind) {
		*error = bridge->failure;
		return false;
	}
	if (bridge->ended)
		return error_set(error, ERROR_DAMAGED, "the archive is cut short");
	return error_set(error, ERROR_DAMAGED, "the archive is damaged: %s", reason ? reason : "it cannot be read");
}

struct chunk bridge_unused(const struct bridge *bridge)
{
	uint64_t used = (uint64_t)archive_filter_bytes(bridge->archive, -1), given = feed_position(bridge->feed);
	size_t size = given > used ? (size_t)MIN(given - used, bridge->latest.size) : 0;

	return (struct chunk){size ? bridge->latest.bytes + bridge->latest.size - size : NULL, size};
}

bool bridge_finish(struct bridge *bridge, struct error *error)
{
	if (bridge->failure.kind)
		return bridge_failure(bridge, error);
	for (struct chunk chunk = {.size = 1}; chunk.size && !feed_can_seek(bridge->feed);)
		if (!feed_next(bridge->feed, &chunk, error))
			return false;
	return true;
}
