/* Lets libarchive read from a feed, with no copy, and keeps our own errors on the way through it. */
#pragma once

#include <archive.h>

#include "io/chunk_reader.h"

struct bridge {
	struct archive *archive;
	struct feed *feed;
	struct chunk latest;
	bool ended;          /* libarchive has asked for more than there is */
	uint64_t may_pad_at; /* if not 0: an end at or after this offset is filled up to a whole tar block */
	struct error failure;
};

/* Makes the handle. Give it formats, then open it; free it with archive_read_free(). The feed is borrowed. */
void bridge_start(struct bridge *bridge, struct feed *feed);
bool bridge_open(struct bridge *bridge);
/* Why the last call into libarchive failed. Always false. */
bool bridge_failure(const struct bridge *bridge, struct error *error);
/* The part of the feed's latest chunk that libarchive has not used, when it has just read rather than skipped. */
struct chunk bridge_unused(const struct bridge *bridge);
/* Reads what libarchive left, since checksums and digests are only checked at the very end. */
bool bridge_finish(struct bridge *bridge, struct error *error);
