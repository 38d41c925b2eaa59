#include "scan/python_names.h"

#include <string.h>
#include <zlib.h>

#include "base/text.h"
#include "scan/symbols.h"

enum { SPELLING_LENGTH = 2 };

static uint32_t hash_of(const void *bytes, size_t size)
{
	return (uint32_t)crc32_z(0, bytes, size) % PYTHON_NAME_HASHES;
}

void name_set_add(struct name_set *set, struct chunk name)
{
	uint32_t hash = hash_of(name.bytes, name.size);

	set->bits[hash / 64] |= UINT64_C(1) << hash % 64;
}

const char *name_set_spell(struct arena *arena, const struct name_set *set)
{
	char spelled[PYTHON_NAME_HASHES * SPELLING_LENGTH];
	size_t length = 0;

	for (uint32_t word = 0; word < ARRAY_LENGTH(set->bits); word++)
		for (uint64_t bits = set->bits[word]; bits; bits &= bits - 1, length += SPELLING_LENGTH)
			hash_spell(word * 64 + (uint32_t)__builtin_ctzll(bits), spelled + length, SPELLING_LENGTH);
	return arena_bytes(arena, spelled, length);
}

static int compare_spellings(const void *left, const void *right)
{
	return memcmp(left, right, SPELLING_LENGTH);
}

bool python_may_define(const struct python_source *source, const char *name)
{
	char spelling[SPELLING_LENGTH];

	/* Python itself supplies the likes of __file__. */
	if (!source || !source->names || string_starts(name, "__"))
		return true;
	size_t count = strnlen(source->names, (size_t)PYTHON_NAME_HASHES * SPELLING_LENGTH) / SPELLING_LENGTH;

	hash_spell(hash_of(name, strlen(name)), spelling, SPELLING_LENGTH);
	return bsearch(spelling, source->names, count, SPELLING_LENGTH, compare_spellings);
}
