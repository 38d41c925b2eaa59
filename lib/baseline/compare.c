#include "baseline/compare.h"

#include "baseline/identity.h"

/* A fault under every launch mode is worse than the same under one. All notes weigh the same. */
static unsigned weight_of(const struct finding *finding)
{
	if (finding->severity <= SEVERITY_NOTE)
		return 1;
	return 2 * finding->severity + (finding->launch == LAUNCH_UNSET);
}

void earlier_add(struct arena *arena, struct earlier_findings *earlier, const struct finding *finding)
{
	auto_arena struct arena *scratch = arena_new();
	struct strings keys = identity_of_finding(scratch, finding);
	bool adds = false;

	vec_each(key, &keys) {
		unsigned *weight = map_get(&earlier->weights, *key);

		if (!weight) {
			weight = arena_object(arena, unsigned);
			map_put(arena, &earlier->weights, arena_string(arena, *key), weight);
		}
		if (*weight < weight_of(finding)) {
			*weight = weight_of(finding);
			adds = true;
		}
	}
	if (adds)
		vec_push(arena, &earlier->all, *finding);
}

static bool is_new(struct arena *arena, const struct earlier_findings *earlier, const struct finding *finding)
{
	struct strings keys = identity_of_finding(arena, finding);

	vec_each(key, &keys) {
		const unsigned *weight = map_get(&earlier->weights, *key);

		if (!weight || *weight < weight_of(finding))
			return true;
	}
	return false;
}

/* True if any of the finding's keys was in the set already. */
static bool mark_keys(struct arena *arena, struct map *set, const struct finding *finding)
{
	struct strings keys = identity_of_finding(arena, finding);
	bool seen = false;

	vec_each(key, &keys)
		seen |= !map_mark(arena, set, *key);
	return seen;
}

/* Where part of the image was not read, a finding may be gone only from sight. */
static bool was_read_whole(const struct result *result)
{
	vec_each(finding, &result->findings)
		if (finding->rule == RULE_UNREADABLE && finding->severity >= SEVERITY_UNKNOWN)
			return false;
	return result->image && !result->image->metadata_only;
}

static void find_fixed(struct arena *arena, const struct earlier_findings *earlier, struct result *result)
{
	auto_arena struct arena *scratch = arena_new();
	struct map present = {0};

	vec_each(finding, &result->findings)
		if (finding->severity > SEVERITY_NOTE)
			mark_keys(scratch, &present, finding);
	vec_each(ignored, &result->ignored)
		mark_keys(scratch, &present, &ignored->finding);
	vec_each(finding, &result->fixed)
		mark_keys(scratch, &present, finding);
	vec_each(finding, &earlier->all)
		if (finding->severity > SEVERITY_NOTE && !mark_keys(scratch, &present, finding))
			vec_push(arena, &result->fixed, *finding);
}

void result_compare(struct arena *arena, const struct earlier_findings *earlier, struct result *result)
{
	auto_arena struct arena *scratch = arena_new();

	result->compared = true;
	vec_each(finding, &result->findings)
		if (finding->novelty != NOVELTY_NEW)
			finding->novelty = is_new(scratch, earlier, finding) ? NOVELTY_NEW : NOVELTY_KNOWN;
	if (was_read_whole(result))
		find_fixed(arena, earlier, result);
}

enum verdict result_new_verdict(const struct result *result)
{
	enum verdict verdict = VERDICT_PASS;

	if (!result->compared || result->verdict == VERDICT_UNKNOWN || result->verdict == VERDICT_ERROR)
		return result->verdict;
	vec_each(finding, &result->findings) {
		bool counts = !finding_is_excused(finding);

		if (counts && finding->severity == SEVERITY_FAIL)
			return VERDICT_FAIL;
		if (finding->severity == SEVERITY_UNKNOWN)
			verdict = VERDICT_UNKNOWN;
		else if (counts && finding->severity == SEVERITY_WARN && verdict == VERDICT_PASS)
			verdict = VERDICT_WARN;
	}
	return verdict;
}

bool finding_is_excused(const struct finding *finding)
{
	return finding->novelty == NOVELTY_KNOWN && !rule_is_fixed(finding->rule) &&
	       (finding->severity == SEVERITY_WARN || finding->severity == SEVERITY_FAIL);
}

bool finding_is_news(const struct finding *finding)
{
	return finding->novelty == NOVELTY_NEW && finding->severity > SEVERITY_NOTE;
}
