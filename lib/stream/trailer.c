#include "stream/trailer.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/cursor.h"
#include "stream/format.h"

/* The end of central directory record, which only a comment may follow. */
enum {
	END_SIGNATURE = 0x06054b50,
	END_ENTRY_COUNT = 10,
	END_SIZE = 22,
	END_REACH = END_SIZE + UINT16_MAX,
};

static bool holds_tar_header(struct chunk chunk, uint64_t offset)
{
	for (size_t at = -offset % TAR_BLOCK; at + TAR_BLOCK <= chunk.size; at += TAR_BLOCK)
		if (chunk.bytes[at] && format_is_tar_header(chunk.bytes + at))
			return true;
	return false;
}

bool trailer_check_tar(struct chunk in_hand, struct feed *feed, struct error *error)
{
	do {
		if (holds_tar_header(in_hand, feed_position(feed) - in_hand.size))
			return error_set(
				error, ERROR_DAMAGED,
				"the archive is damaged, or is several joined: more files follow its end marker");
		if (!feed_next(feed, &in_hand, error))
			return false;
	} while (in_hand.size);
	return true;
}

static void keep_last(struct text *tail, struct chunk chunk)
{
	if (tail->length > (size_t)2 * END_REACH) {
		memmove(tail->bytes, tail->bytes + tail->length - END_REACH, END_REACH);
		tail->length = END_REACH;
	}
	if (chunk.size)
		text_append(tail, chunk.bytes, chunk.size);
}

static bool find_entry_count(const struct text *tail, uint16_t *count)
{
	for (size_t back = END_SIZE; back <= MIN(tail->length, END_REACH); back++) {
		struct cursor in = cursor_over(tail->bytes + tail->length - back, END_SIZE);

		if (cursor_u32(&in) == END_SIGNATURE) {
			cursor_seek(&in, END_ENTRY_COUNT);
			*count = cursor_u16(&in);
			return true;
		}
	}
	return false;
}

bool trailer_check_zip(struct chunk in_hand, struct feed *feed, uint64_t entries_read, struct error *error)
{
	auto_text struct text tail = {0};
	uint16_t listed;

	do {
		keep_last(&tail, in_hand);
		if (!feed_next(feed, &in_hand, error))
			return false;
	} while (in_hand.size);
	if (!find_entry_count(&tail, &listed))
		return error_set(error, ERROR_DAMAGED, "the zip archive is cut short");
	/* A count that does not fit is stored as the largest, or by some writers as its low bits. */
	return listed == UINT16_MAX || listed == (uint16_t)entries_read ||
	       error_set(error, ERROR_DAMAGED, "the zip archive is damaged: it lists %u entries, but has %" PRIu64,
			 listed, entries_read);
}
