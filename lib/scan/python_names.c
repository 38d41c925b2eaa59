#include "scan/python_names.h"

#include <zlib.h>

#include "scan/symbols.h"

/* 24 bits. A name that is absent from all of transformers seems to be there about once in 200 tries. */
enum { SPELLING_LENGTH = 4 };

static void spell(const void *name, size_t size, char spelling[SPELLING_LENGTH])
{
	hash_spell((uint32_t)crc32_z(0, name, size), spelling, SPELLING_LENGTH);
}

static int compare_spellings(const void *left, const void *right)
{
	return memcmp(left, right, SPELLING_LENGTH);
}

void name_hashes_add(struct text *hashes, struct chunk name)
{
	char spelling[SPELLING_LENGTH];

	spell(name.bytes, name.size, spelling);
	text_append(hashes, spelling, sizeof(spelling));
}

const char *name_hashes_finish(struct arena *arena, struct text *hashes)
{
	size_t kept = 0;

	if (hashes->length)
		qsort(hashes->bytes, hashes->length / SPELLING_LENGTH, SPELLING_LENGTH, compare_spellings);
	for (size_t at = 0; at + SPELLING_LENGTH <= hashes->length; at += SPELLING_LENGTH) {
		if (kept && compare_spellings(hashes->bytes + kept - SPELLING_LENGTH, hashes->bytes + at) == 0)
			continue;
		memmove(hashes->bytes + kept, hashes->bytes + at, SPELLING_LENGTH);
		kept += SPELLING_LENGTH;
	}
	return arena_bytes(arena, text_string(hashes), kept);
}

struct name_set name_set_of(const char *hashes)
{
	return (struct name_set){hashes, hashes ? strlen(hashes) / SPELLING_LENGTH : 0};
}

bool name_set_has(struct name_set set, const char *name)
{
	char spelling[SPELLING_LENGTH];

	spell(name, strlen(name), spelling);
	return set.count && bsearch(spelling, set.hashes, set.count, SPELLING_LENGTH, compare_spellings);
}
