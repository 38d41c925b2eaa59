#include "facts/gpu_name.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "base/text.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static bool ignored(const struct facts *facts, const char *word)
{
	vec_each(pattern, &facts->vocabulary.ignored)
		if ((**pattern == *word || !isalnum((unsigned char)**pattern)) && fnmatch(*pattern, word, 0) == 0)
			return true;
	return false;
}

/* Where words that were typed together part: after a series (rtx|3080), or between a number and a word (3080|ti). */
static size_t first_part(const struct facts *facts, const char *word)
{
	size_t length = strlen(word), digits = strspn(word, DIGITS), series = 0;

	vec_each(prefix, &facts->vocabulary.series)
		if (string_starts(word, *prefix) && strlen(*prefix) > series)
			series = strlen(*prefix);
	if (series)
		return series;
	return digits > 2 && strspn(word + digits, LETTERS) > 1 ? digits : length;
}

static bool is_size(const char *word)
{
	return strlen(word) <= 3 && !word[strspn(word, DIGITS)];
}

static void add_word(struct arena *arena, const struct facts *facts, struct strings *words, const char *word)
{
	/* "80 GB" */
	if (string_equal(word, "gb") && words->count > 1 && is_size(words->items[words->count - 1]))
		words->count--;
	while (*word && !ignored(facts, word)) {
		size_t length = first_part(facts, word);

		vec_push(arena, words, arena_bytes(arena, word, length));
		word += length;
	}
}

struct strings gpu_name_words(struct arena *arena, const struct facts *facts, const char *name)
{
	auto_free char *lower = memory_string(name);
	struct strings words = {0};
	char *rest = NULL;

	for (char *at = lower; *at; at++)
		*at = (char)(isalnum((unsigned char)*at) ? tolower((unsigned char)*at) : ' ');
	/* What follows "MIG" names a slice of the GPU. */
	for (char *word = strtok_r(lower, " ", &rest); word && !string_equal(word, "mig");
	     word = strtok_r(NULL, " ", &rest))
		add_word(arena, facts, &words, word);
	return words;
}

const struct brand *gpu_name_take_profile(const struct facts *facts, struct strings *words)
{
	if (words->count < 2)
		return NULL;
	const char *last = words->items[words->count - 1];
	size_t digits = strspn(last, DIGITS);

	vec_each(brand, &facts->brands) {
		if (digits < 1 || digits > 3 || !string_equal(last + digits, brand->profile))
			continue;
		/* A MIG-backed profile has the slice's size before it, as in A100-3-20C. */
		words->count -= words->count > 2 && strlen(words->items[words->count - 2]) == 1 ? 2 : 1;
		return brand;
	}
	return NULL;
}
