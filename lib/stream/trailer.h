/*
 * What follows the last entry of an archive that no digest vouches for. libarchive ends a tar at any block of zeros,
 * and passes over a streamed zip's entry whose signature is damaged, so only the trailer tells whether files were
 * missed.
 */
#pragma once

#include "stream/feed.h"

/* Both read `in_hand`, which is the end of the feed's latest chunk, and then the feed to its end. */
bool trailer_check_tar(struct chunk in_hand, struct feed *feed, struct error *error);
bool trailer_check_zip(struct chunk in_hand, struct feed *feed, uint64_t entries_read, struct error *error);
