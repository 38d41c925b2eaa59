#include "base/spelling.h"

#include "base/text.h"

/* No name of ours is longer, and comparing costs the product of the lengths. */
enum { LONGEST_WORD = 64 };

const char *spelling_nearest(const char *word, const char *const *names, size_t count)
{
	size_t length = strlen(word), best = length / 3 + 2;
	const char *nearest = NULL;

	for (size_t i = 0; i < count && length <= LONGEST_WORD; i++) {
		/* Lengths that differ by this much rule a name out, at no cost. */
		if (!names[i] || strlen(names[i]) >= length + best || strlen(names[i]) + best <= length)
			continue;
		size_t distance = string_distance(word, names[i]);

		if (distance < best && distance < length) {
			best = distance;
			nearest = names[i];
		}
	}
	return nearest;
}

struct spelling_hint spelling_hint(const char *word, const char *const *names, size_t count)
{
	const char *nearest = spelling_nearest(word, names, count);
	auto_text struct text text = {0};
	struct spelling_hint hint = {""};

	if (nearest)
		text_printf(&text, "; did you mean '%s'?", nearest);
	for (size_t i = 0; i < count && !nearest; i++)
		if (names[i])
			text_printf(&text, "%s%s", text.length ? ", " : "; use one of: ", names[i]);
	if (text.length < sizeof(hint.text))
		memcpy(hint.text, text_string(&text), text.length + 1);
	return hint;
}
