#include "query/log_match.h"

#include <ctype.h>

#include "base/text.h"

enum {
	LONGEST_GAP = 300, /* room for a path inside a container's root */
	LONGEST_SUBJECT = 200,
	SUBJECTS_KEPT = 16,
	SHORTEST_FRAGMENT = 8,
	LONGEST_NUMBER = 4,
};

/* The text on one line, and the same in lower case. What has been recognised is blanked in `folded`. */
struct haystack {
	char *plain, *folded;
	size_t length;
};

/* Drops colour codes and NULs, and makes each run of white space one blank. */
static struct haystack haystack_of(struct arena *arena, const char *bytes, size_t size)
{
	struct haystack text = {arena_alloc(arena, size + 1, 1), arena_alloc(arena, size + 1, 1)};

	for (size_t i = 0; i < size; i++) {
		unsigned char c = isspace((unsigned char)bytes[i]) ? ' ' : (unsigned char)bytes[i];

		if (c == '\033') {
			while (i + 1 < size && !isalpha((unsigned char)bytes[++i]))
				;
		} else if (c && (c != ' ' || (text.length && text.plain[text.length - 1] != ' '))) {
			text.plain[text.length] = (char)c;
			text.folded[text.length++] = (char)tolower(c);
		}
	}
	return text;
}

static char *fold(struct arena *arena, const char *string)
{
	return string_trim(haystack_of(arena, string, strlen(string)).folded);
}

static bool is_name_letter(char c)
{
	return isalnum((unsigned char)c) || (c && strchr("_.+-", c));
}

static void keep_subject(struct arena *arena, struct log_match *match, const char *start, size_t length)
{
	while (length && start[length - 1] == '.')
		length--;
	if (length && match->subjects.count < SUBJECTS_KEPT) {
		auto_text struct text subject = {0};

		text_append(&subject, start, length);
		if (!strings_contain(&match->subjects, text_string(&subject)))
			vec_push(arena, &match->subjects, arena_string(arena, text_string(&subject)));
	}
}

static void keep_word_before(struct arena *arena, const struct haystack *text, size_t end, struct log_match *match)
{
	size_t start = end;

	while (start && end - start < LONGEST_SUBJECT && is_name_letter(text->plain[start - 1]))
		start--;
	keep_subject(arena, match, text->plain + start, end - start);
}

static void keep_word_after(struct arena *arena, const struct haystack *text, size_t start, struct log_match *match)
{
	size_t end = start;

	while (end - start < LONGEST_SUBJECT && is_name_letter(text->plain[end]))
		end++;
	keep_subject(arena, match, text->plain + start, end - start);
}

/* Where the later pieces of a wording end, each within a short gap of the one before; 0 if they are not there. */
static size_t match_rest(const struct haystack *text, const struct strings *pieces, size_t end)
{
	for (size_t i = 1; i < pieces->count; i++) {
		size_t length = strlen(pieces->items[i]), left = text->length - end;
		const char *found =
			memmem(text->folded + end, left < LONGEST_GAP + length ? left : LONGEST_GAP + length,
			       pieces->items[i], length);

		if (!found)
			return 0;
		end = (size_t)(found - text->folded) + length;
	}
	return end;
}

/* So that cudaErrorInvalidPtx is not found in a longer name. */
static bool splits_word(const struct haystack *text, size_t end)
{
	return isalpha((unsigned char)text->plain[end - 1]) &&
	       (isupper((unsigned char)text->plain[end]) ||
		(text->plain[end] == '_' && isupper((unsigned char)text->plain[end + 1])));
}

static void seek_wording(struct arena *arena, const struct haystack *text, const char *wording, struct log_match *match)
{
	char *pattern = fold(arena, wording);
	bool subject_before = *pattern == '%', subject_after = string_ends(pattern, "%");

	if (subject_after)
		pattern[strlen(pattern) - 1] = 0;
	struct strings pieces = strings_split(arena, pattern + subject_before, "*");
	size_t length = strlen(pieces.items[0]);

	for (size_t from = 0; from < text->length;) {
		const char *found = memmem(text->folded + from, text->length - from, pieces.items[0], length);

		if (!found)
			return;
		size_t start = (size_t)(found - text->folded), end = match_rest(text, &pieces, start + length);

		from = start + length;
		if (!end || splits_word(text, end))
			continue;
		if (subject_before)
			keep_word_before(arena, text, start, match);
		if (subject_after)
			keep_word_after(arena, text, end, match);
		match->position = start < match->position ? start : match->position;
		memset(text->folded + start, '\n', end - start);
	}
}

static void match_number(struct arena *arena, const struct explanations *explanations, const char *digits,
			 size_t position, struct log_matches *matches)
{
	size_t length = strspn(digits, "0123456789");

	if (!length || length > LONGEST_NUMBER || isalpha((unsigned char)digits[length]) ||
	    (digits[length] == '.' && isdigit((unsigned char)digits[length + 1])))
		return;
	unsigned number = (unsigned)strtoul(digits, NULL, 10);

	vec_each(match, matches)
		if (numbers_contain(&match->explanation->errors, number))
			return;
	vec_each(explanation, explanations) {
		if (numbers_contain(&explanation->errors, number)) {
			vec_push(arena, matches, (struct log_match){explanation, position});
			return;
		}
	}
}

/* Past the punctuation and the words that may stand between "error" and its number. */
static const char *after_filler(const char *rest)
{
	static const char *const fillers[] = {"code", "number", "returned", "with error", "status"};

	rest += strspn(rest, " :=(#[");
	array_each(filler, fillers)
		if (string_starts(rest, *filler))
			rest += strlen(*filler) + strspn(rest + strlen(*filler), " :=(#[");
	return rest;
}

/* In a log, a number counts only after words that make it CUDA's: make and pip have errors 2 and 100 too. */
static void seek_numbers(struct arena *arena, const struct explanations *explanations, const struct haystack *text,
			 struct log_matches *matches)
{
	static const char *const leads[] = {"cuda error",   "cudaerror",          "cuda runtime error",
					    "cuda failure", "cuda driver error",  "cuinit",
					    "curesult",     "cudagetdevicecount", "cuda initialization failure"};

	array_each(lead, leads)
		for (const char *found = text->folded; (found = strstr(found, *lead)); found++)
			match_number(arena, explanations, after_filler(found + strlen(*lead)),
				     (size_t)(found - text->folded), matches);
}

static bool is_fragment_of(struct arena *arena, const char *input, const struct explanation *explanation)
{
	if (strcasecmp(input, explanation->name) == 0)
		return true;
	vec_each(exact, &explanation->exact)
		if (strcasecmp(input, *exact) == 0)
			return true;
	if (strlen(input) < SHORTEST_FRAGMENT)
		return false;
	vec_each(wording, &explanation->wordings)
		if (strstr(fold(arena, *wording), input))
			return true;
	return strcasestr(explanation->title, input) != NULL;
}

/* For what someone typed: a bare number, or a few words of a message. */
static void seek_typed(struct arena *arena, const struct explanations *explanations, char *input,
		       struct log_matches *matches)
{
	size_t length = strlen(input += strspn(input, " \"'`"));

	while (length && strchr(" \"'`.:", input[length - 1]))
		input[--length] = 0;
	const char *number = after_filler(string_starts(input, "error") ? input + strlen("error") : input);

	if (strlen(number) <= LONGEST_NUMBER + 1)
		match_number(arena, explanations, number, 0, matches);
	if (matches->count)
		return;
	vec_each(explanation, explanations)
		if (is_fragment_of(arena, input, explanation))
			vec_push(arena, matches, (struct log_match){explanation, matches->count});
}

static int compare_matches(const void *left, const void *right)
{
	size_t first = ((const struct log_match *)left)->position, second = ((const struct log_match *)right)->position;

	return (first > second) - (first < second);
}

struct log_matches log_match_errors(struct arena *arena, const struct explanations *explanations, const char *bytes,
				    size_t size)
{
	struct haystack text = haystack_of(arena, bytes, size);
	struct log_matches matches = {0};

	vec_each(explanation, explanations) {
		struct log_match match = {explanation, SIZE_MAX};

		vec_each(wording, &explanation->wordings)
			seek_wording(arena, &text, *wording, &match);
		if (match.position != SIZE_MAX)
			vec_push(arena, &matches, match);
	}
	seek_numbers(arena, explanations, &text, &matches);
	if (!matches.count)
		seek_typed(arena, explanations, text.folded, &matches);
	vec_sort(&matches, compare_matches);
	return matches;
}
