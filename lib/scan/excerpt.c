#include "scan/excerpt.h"

#include <sys/param.h>

#include "scan/limits.h"

/* Most files fit this. Past it the whole allowance is reserved at once, and only the pages that are used count. */
#define FIRST_CAPACITY KIB(512)

void excerpt_start(struct excerpt *excerpt, struct arena *arena)
{
	*excerpt = (struct excerpt){.arena = arena, .bytes = excerpt->bytes, .capacity = excerpt->capacity};
}

void excerpt_free(struct excerpt *excerpt)
{
	free(excerpt->bytes);
}

struct excerpt excerpt_over(const unsigned char *bytes, size_t size, struct span *piece)
{
	*piece = (struct span){0, size};
	return (struct excerpt){.pieces = {piece, 1, 1}, .bytes = (unsigned char *)bytes, .size = size};
}

void excerpt_want(struct excerpt *excerpt, uint64_t offset, uint64_t size)
{
	struct span span = {offset, end_of(offset, size)};
	size_t at = excerpt->wanted.count;

	vec_push(excerpt->arena, &excerpt->wanted, span);
	for (; at && excerpt->wanted.items[at - 1].start > offset; at--)
		excerpt->wanted.items[at] = excerpt->wanted.items[at - 1];
	excerpt->wanted.items[at] = span;
}

static void keep(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	size = MIN(size, LIMIT_ELF_KEPT - excerpt->size);
	if (!size)
		return;
	if (excerpt->size + size > excerpt->capacity) {
		excerpt->capacity = excerpt->size + size <= FIRST_CAPACITY ? FIRST_CAPACITY : LIMIT_ELF_KEPT;
		excerpt->bytes = memory_resize(excerpt->bytes, excerpt->capacity, 1);
	}
	memcpy(excerpt->bytes + excerpt->size, bytes, size);
	excerpt->size += size;
	if (excerpt->pieces.count && excerpt->pieces.items[excerpt->pieces.count - 1].end == offset)
		excerpt->pieces.items[excerpt->pieces.count - 1].end += size;
	else
		vec_push(excerpt->arena, &excerpt->pieces, (struct span){offset, offset + size});
}

void excerpt_offer(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	uint64_t at = offset, end = offset + size;

	for (; excerpt->passed < excerpt->wanted.count; excerpt->passed++) {
		struct span wanted = excerpt->wanted.items[excerpt->passed];
		uint64_t from = MAX(at, wanted.start), to = MIN(end, wanted.end);

		if (from < to) {
			keep(excerpt, from, bytes + (from - offset), to - from);
			at = to;
		}
		if (wanted.end > end)
			return;
	}
}

struct cursor excerpt_from(const struct excerpt *excerpt, uint64_t offset)
{
	size_t stored = 0;

	vec_each(piece, &excerpt->pieces) {
		if (offset >= piece->start && offset < piece->end)
			return cursor_over(excerpt->bytes + stored + (offset - piece->start), piece->end - offset);
		stored += piece->end - piece->start;
	}
	return (struct cursor){.failed = true};
}

struct cursor excerpt_at(const struct excerpt *excerpt, uint64_t offset, uint64_t size)
{
	struct cursor rest = excerpt_from(excerpt, offset);

	return cursor_slice(&rest, 0, size);
}
