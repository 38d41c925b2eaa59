/*
 * The parts of a file that are kept as it streams by, to be read once its tables say what they mean.
 *
 * A table of strings can be larger than all that may be kept: TensorFlow's is 87 MB. So one that runs on past the end
 * of a wanted part is followed to its own end, and thinned: all its strings are kept but the mangled C++ names.
 */
#pragma once

#include "base/cursor.h"
#include "base/vec.h"

struct span {
	uint64_t start, end;
};

struct piece {
	uint64_t start, end;
	size_t stored; /* where it lies in `bytes` */
};

enum thinning {
	THINNING_OFF,
	THINNING_AT_STRING,
	THINNING_AFTER_UNDERSCORE,
	THINNING_KEEPS,
	THINNING_DROPS,
	THINNING_IN_HOLE, /* where patchelf moved a table from, and left one byte repeated */
};

struct excerpt {
	struct arena *arena;
	VEC(struct span) wanted; /* sorted by start */
	size_t passed;           /* how many of those lie behind */
	VEC(struct piece) pieces;
	unsigned char *bytes;
	size_t size, capacity;

	enum thinning thinning;
	uint64_t offered;         /* where the last offer ended */
	uint64_t table_start;     /* where the first name was dropped from the current table; else 0 */
	size_t spent;             /* of LIMIT_ELF_THINNED */
	uint64_t sequel_end;      /* the tables that follow a thinned one are kept up to here */
	VEC(struct span) thinned; /* a string here that was not kept is a mangled name */
};

/* Forgets the last file but keeps its memory. `arena` must last as long as the new file is looked at. */
void excerpt_start(struct excerpt *excerpt, struct arena *arena);
void excerpt_free(struct excerpt *excerpt);
/* An excerpt of the bytes that a file starts with. It borrows them and `piece`. */
struct excerpt excerpt_over(const unsigned char *bytes, size_t size, struct piece *piece);

/* Asks for a part of the file, before any is offered. */
void excerpt_want(struct excerpt *excerpt, uint64_t offset, uint64_t size);
/* Keeps what is wanted of these bytes, up to LIMIT_ELF_KEPT in all. Offsets must rise. */
void excerpt_offer(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size);

/* Everything kept from `offset` up to the next gap; a failed cursor if that byte was not kept. */
struct cursor excerpt_from(const struct excerpt *excerpt, uint64_t offset);
/* A failed cursor unless all of these bytes were kept. */
struct cursor excerpt_at(const struct excerpt *excerpt, uint64_t offset, uint64_t size);

/* True if a string at `offset` was passed over as a mangled name. */
bool excerpt_thinned(const struct excerpt *excerpt, uint64_t offset);

/* offset + size, or UINT64_MAX if that overflows. */
static inline uint64_t end_of(uint64_t offset, uint64_t size)
{
	return size > UINT64_MAX - offset ? UINT64_MAX : offset + size;
}
