#include "scan/excerpt.h"

#include <sys/param.h>

#include "base/limits.h"

/* Most files fit this. Past it the whole allowance is reserved at once, and only the pages that are used count. */
#define FIRST_CAPACITY KIB(512)
#define SMALLEST_HOLE 256

void excerpt_start(struct excerpt *excerpt, struct arena *arena)
{
	*excerpt = (struct excerpt){.arena = arena, .bytes = excerpt->bytes, .capacity = excerpt->capacity};
}

void excerpt_free(struct excerpt *excerpt)
{
	free(excerpt->bytes);
}

struct excerpt excerpt_over(const unsigned char *bytes, size_t size, struct piece *piece)
{
	*piece = (struct piece){0, size, 0};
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
		vec_push(excerpt->arena, &excerpt->pieces, (struct piece){offset, offset + size, excerpt->size - size});
}

/* GNU ld puts the version tables after the strings. */
static void end_table(struct excerpt *excerpt, uint64_t end)
{
	if (excerpt->table_start && excerpt->thinned.count < LIMIT_ELF_THINNED_TABLES) {
		vec_push(excerpt->arena, &excerpt->thinned, (struct span){excerpt->table_start, end});
		excerpt->sequel_end = end + LIMIT_ELF_SEQUEL;
	}
	excerpt->table_start = 0;
	excerpt->thinning = THINNING_OFF;
}

/* True if what was kept last is patchelf's filling: zeros, or "X" in its older releases. */
static bool ends_in_hole(const struct excerpt *excerpt)
{
	if (excerpt->size < SMALLEST_HOLE)
		return false;
	const unsigned char *last = excerpt->bytes + excerpt->size - SMALLEST_HOLE;

	return (*last == 0 || *last == 'X') && memcmp(last, last + 1, SMALLEST_HOLE - 1) == 0;
}

/* The version tables stay where they were, after the hole. Returns how many bytes were passed over. */
static size_t pass_hole(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	size_t length = 0;

	while (length < size && bytes[length] == excerpt->bytes[excerpt->size - 1])
		length++;
	if (length < size) {
		excerpt->thinning = THINNING_OFF;
		excerpt->sequel_end = offset + length + LIMIT_ELF_SEQUEL;
	}
	return length;
}

/* Takes one step through a table of strings, and returns how many bytes it used. */
static size_t thin(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	enum thinning state = excerpt->thinning;

	if (state == THINNING_DROPS) {
		const unsigned char *end = memchr(bytes, 0, size);

		excerpt->thinning = end ? THINNING_AT_STRING : THINNING_DROPS;
		return end ? (size_t)(end - bytes) + 1 : size;
	}
	if (state == THINNING_AT_STRING && bytes[0] == '_') {
		excerpt->thinning = THINNING_AFTER_UNDERSCORE;
		return 1;
	}
	if (state == THINNING_AFTER_UNDERSCORE && bytes[0] == 'Z') {
		excerpt->thinning = THINNING_DROPS;
		excerpt->table_start = excerpt->table_start ? excerpt->table_start : offset - 1;
		return 1;
	}
	if (state == THINNING_AFTER_UNDERSCORE)
		keep(excerpt, offset - 1, (const unsigned char *)"_", 1);
	excerpt->spent += state == THINNING_KEEPS ? 1 : sizeof(struct piece);
	if (excerpt->spent > LIMIT_ELF_THINNED || (bytes[0] ? bytes[0] < ' ' : state == THINNING_AT_STRING)) {
		end_table(excerpt, offset);
		return 0;
	}
	keep(excerpt, offset, bytes, 1);
	excerpt->thinning = bytes[0] ? THINNING_KEEPS : THINNING_AT_STRING;
	return 1;
}

/* Deals with the start of an offer, and returns how many bytes that was. */
static size_t take_some(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	struct span next = {UINT64_MAX, UINT64_MAX};

	while (excerpt->passed < excerpt->wanted.count && excerpt->wanted.items[excerpt->passed].end <= offset)
		excerpt->passed++;
	if (excerpt->passed < excerpt->wanted.count)
		next = excerpt->wanted.items[excerpt->passed];
	if (next.start <= offset) {
		if (excerpt->thinning == THINNING_AFTER_UNDERSCORE)
			keep(excerpt, offset - 1, (const unsigned char *)"_", 1);
		end_table(excerpt, offset);
		excerpt->thinning = THINNING_KEEPS;
		size = MIN(size, next.end - offset);
		keep(excerpt, offset, bytes, size);
		if (!next.start && offset + size == next.end && ends_in_hole(excerpt))
			excerpt->thinning = THINNING_IN_HOLE;
		return size;
	}
	size = MIN(size, next.start - offset);
	if (excerpt->thinning == THINNING_IN_HOLE)
		return pass_hole(excerpt, offset, bytes, size);
	if (excerpt->thinning)
		return thin(excerpt, offset, bytes, size);
	if (offset < excerpt->sequel_end) {
		size = MIN(size, excerpt->sequel_end - offset);
		keep(excerpt, offset, bytes, size);
	}
	return size;
}

void excerpt_offer(struct excerpt *excerpt, uint64_t offset, const unsigned char *bytes, size_t size)
{
	if (offset != excerpt->offered)
		end_table(excerpt, excerpt->offered);
	excerpt->offered = offset + size;
	for (size_t used = 0; used < size;)
		used += take_some(excerpt, offset + used, bytes + used, size - used);
}

bool excerpt_thinned(const struct excerpt *excerpt, uint64_t offset)
{
	/* Once it is full, any string may be missing. */
	if (excerpt->size == LIMIT_ELF_KEPT)
		return false;
	vec_each(table, &excerpt->thinned)
		if (offset >= table->start && offset < table->end)
			return true;
	return excerpt->table_start && offset >= excerpt->table_start && offset < excerpt->offered;
}

struct cursor excerpt_from(const struct excerpt *excerpt, uint64_t offset)
{
	for (size_t low = 0, high = excerpt->pieces.count; low < high;) {
		size_t middle = low + (high - low) / 2;
		const struct piece *piece = &excerpt->pieces.items[middle];

		if (offset < piece->start)
			high = middle;
		else if (offset >= piece->end)
			low = middle + 1;
		else
			return cursor_over(excerpt->bytes + piece->stored + (offset - piece->start),
					   piece->end - offset);
	}
	return (struct cursor){.failed = true};
}

struct cursor excerpt_at(const struct excerpt *excerpt, uint64_t offset, uint64_t size)
{
	struct cursor rest = excerpt_from(excerpt, offset);

	return cursor_slice(&rest, 0, size);
}
