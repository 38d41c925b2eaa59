#include "runtime/nvidia_require.h"

#include <string.h>
#include <strings.h>

struct span {
	const char *text;
	size_t length;
};

static struct span span_of(const char *text)
{
	return (struct span){text, strlen(text)};
}

static bool span_is(struct span span, const char *word, bool any_case)
{
	return strlen(word) == span.length && (any_case ? strncasecmp : strncmp)(span.text, word, span.length) == 0;
}

/* Takes the leading characters that are in `set`, or that are not. */
static struct span take_while(struct span *rest, const char *set, bool member)
{
	struct span taken = {rest->text, 0};

	while (taken.length < rest->length && (strchr(set, rest->text[taken.length]) != NULL) == member)
		taken.length++;
	rest->text += taken.length;
	rest->length -= taken.length;
	return taken;
}

/* The next piece that is not empty; empty at the end. */
static struct span next_piece(struct span *rest, const char *separator)
{
	take_while(rest, separator, true);
	return take_while(rest, separator, false);
}

static uint64_t next_field(struct span *rest)
{
	struct span digits = next_piece(rest, ".");
	uint64_t value = 0;

	for (size_t i = 0; i < digits.length; i++)
		value = value > UINT32_MAX ? value : value * 10 + (uint64_t)(digits.text[i] - '0');
	return value;
}

static bool is_version(struct span text)
{
	take_while(&text, "0123456789.", true);
	return !text.length;
}

static int compare_versions(struct span left, struct span right)
{
	while (left.length || right.length) {
		uint64_t a = next_field(&left), b = next_field(&right);

		if (a != b)
			return a < b ? -1 : 1;
	}
	return 0;
}

static const struct comparator {
	const char *text;
	bool less, equal, greater;
} comparators[] = {
	{"=", false, true, false}, {"!=", true, false, true}, {"!", true, false, true},  {"<", true, false, false},
	{"<=", true, true, false}, {">", false, false, true}, {">=", false, true, true},
};

static enum requirement_outcome holds(const struct comparator *comparator, int order)
{
	return (order < 0   ? comparator->less
		: order > 0 ? comparator->greater
			    : comparator->equal)
		       ? REQUIREMENT_MET
		       : REQUIREMENT_UNMET;
}

static enum requirement_outcome evaluate_condition(struct span value, const struct requirement_host *host)
{
	const struct {
		const char *key, *actual;
		bool is_version;
	} keys[] = {{"cuda", host->cuda, true},
		    {"driver", host->driver, true},
		    {"arch", host->arch, true},
		    {"brand", host->brand, false}};
	struct span key = take_while(&value, "<>=!", false), sign = take_while(&value, "<>=!", true);
	const struct comparator *comparator = NULL;

	array_each(row, comparators)
		if (span_is(sign, row->text, false))
			comparator = row;
	if (!comparator || !key.length || !value.length)
		return REQUIREMENT_INVALID;
	array_each(row, keys) {
		if (!span_is(key, row->key, !host->lenient))
			continue;
		if (row->is_version && !is_version(value))
			return REQUIREMENT_INVALID;
		if (row->is_version)
			return row->actual ? holds(comparator, compare_versions(span_of(row->actual), value))
					   : REQUIREMENT_UNMET;
		if (comparator->less != comparator->greater)
			return REQUIREMENT_INVALID;
		return holds(comparator, !row->actual || !span_is(value, row->actual, true));
	}
	return host->lenient ? REQUIREMENT_MET : REQUIREMENT_INVALID;
}

static enum requirement_outcome evaluate_alternative(struct span rest, const struct requirement_host *host)
{
	for (struct span condition; (condition = next_piece(&rest, ",")).length;) {
		enum requirement_outcome outcome = evaluate_condition(condition, host);

		if (outcome != REQUIREMENT_MET)
			return outcome;
	}
	return REQUIREMENT_MET;
}

enum requirement_outcome requirement_evaluate(const char *expression, const struct requirement_host *host)
{
	struct span rest = span_of(expression);
	enum requirement_outcome outcome = REQUIREMENT_MET;

	for (struct span alternative; (alternative = next_piece(&rest, " ")).length;) {
		outcome = evaluate_alternative(alternative, host);
		if (outcome != REQUIREMENT_UNMET)
			break;
	}
	return outcome;
}
