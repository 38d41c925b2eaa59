/* The parts of a file that are kept as it streams by, to be read once its tables say what they mean. */
#pragma once

#include "base/cursor.h"
#include "base/vec.h"

struct span {
	uint64_t start, end;
};

struct excerpt {
	struct arena *arena;
	VEC(struct span) wanted; /* sorted by start */
	size_t passed;           /* how many of those lie behind */
	VEC(struct span) pieces; /* what was kept, in the order of `bytes` */
	unsigned char *bytes;
	size_t size, capacity;
};

/* Forgets the last file but keeps its memory. `arena` must last as long as the new file is looked at. */
void excerpt_start(struct excerpt *excerpt, struct arena *arena);
void excerpt_free(struct excerpt *excerpt);
/* An excerpt of the bytes that a file starts with. It borrows them and `piece`. */
struct excerpt excerpt_over(const unsigned char *bytes, size_t size, struct span *piece);

/* Asks for a part of the file, before any is offered. */
void excerpt_want(struct excerpt *excerpt, uint64_t offset, uint64_t size);
/* Keeps what is wanted of these bytes, up to LIMIT_ELF_KEPT in all. Offsets must rise. */
void excerpt_offer(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size);

/* Everything kept from `offset` up to the next gap; a failed cursor if that byte was not kept. */
struct cursor excerpt_from(const struct excerpt *excerpt, uint64_t offset);
/* A failed cursor unless all of these bytes were kept. */
struct cursor excerpt_at(const struct excerpt *excerpt, uint64_t offset, uint64_t size);

/* offset + size, or UINT64_MAX if that overflows. */
static inline uint64_t end_of(uint64_t offset, uint64_t size)
{
	return size > UINT64_MAX - offset ? UINT64_MAX : offset + size;
}
