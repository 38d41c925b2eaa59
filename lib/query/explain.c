#include "query/explain.h"

#include <ctype.h>

const char *attribution_name(enum attribution attribution)
{
	static const char *const names[] = {
		[ATTRIBUTION_FOUND] = "found",
		[ATTRIBUTION_POSSIBLE] = "possible",
		[ATTRIBUTION_UNKNOWN] = "unknown",
		[ATTRIBUTION_CLEAR] = "clear",
	};

	return names[attribution];
}

static bool names_rule(struct arena *arena, const char *bytes, size_t size, enum rule *rule)
{
	enum { LONGEST_NAME = 64 };
	char *name = string_trim(arena_bytes(arena, bytes, size <= LONGEST_NAME ? size : 0));

	for (char *c = name; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	return rule_find(name, rule);
}

static void explain_rule(struct arena *arena, const struct explanations *explanations, enum rule rule,
			 struct diagnosis *diagnosis)
{
	const struct rule_info *info = rule_info(rule);
	struct explanation *explanation = arena_object(arena, struct explanation);
	struct error_cause cause = {.cause = info->summary, .fix = info->remedy};

	*explanation = (struct explanation){
		.name = info->name, .title = info->name, .meaning = info->summary, .is_rule = true};
	vec_push(arena, &cause.rules, rule);
	vec_push(arena, &explanation->causes, cause);
	vec_push(arena, &diagnosis->errors, (struct explained){.match = {explanation}});
	vec_each(other, explanations)
		if (explanation_has_rule(other, rule))
			vec_push(arena, &diagnosis->related, other->title);
}

bool diagnosis_start(struct arena *arena, const struct explanations *explanations, const char *bytes, size_t size,
		     struct diagnosis *diagnosis)
{
	enum rule rule;

	if (names_rule(arena, bytes, size, &rule)) {
		explain_rule(arena, explanations, rule, diagnosis);
		return true;
	}
	struct log_matches matches = log_match_errors(arena, explanations, bytes, size);

	vec_each(match, &matches)
		vec_push(arena, &diagnosis->errors, (struct explained){.match = *match});
	return matches.count > 0;
}

static bool mentions(const struct finding *finding, const char *subject)
{
	const char *texts[] = {finding->title, finding->message, finding->error_text};

	array_each(text, texts)
		if (*text && strstr(*text, subject))
			return true;
	vec_each(path, &finding->paths)
		if (strstr(*path, subject))
			return true;
	return false;
}

/* How well a finding accounts for an error, in rising order. */
enum fit {
	FIT_NONE,
	FIT_SUSPECT,
	FIT_NOTE, /* it predicts the error, in a part that is optional */
	FIT_CAUSE,
};

/* A finding may name only some of a library's parts, or of its missing symbols: the stem of the name still fits. */
static enum fit fit_of_subject(struct arena *arena, const struct finding *finding, const char *subject)
{
	const char *version = strstr(subject, ".so.");
	size_t soname = version ? (size_t)(version - subject) + strlen(".so.") + strcspn(version + strlen(".so."), ".")
				: strlen(subject);
	size_t lead = strspn(subject, "_");

	if (mentions(finding, arena_bytes(arena, subject, soname)))
		return FIT_CAUSE;
	if (!version && finding->rule == RULE_MISSING_SYMBOL)
		return FIT_SUSPECT;
	return mentions(finding, arena_bytes(arena, subject, lead + strcspn(subject + lead, "_."))) ? FIT_SUSPECT
												    : FIT_NONE;
}

static enum fit fit_of(struct arena *arena, const struct log_match *match, const struct finding *finding)
{
	const struct explanation *explanation = match->explanation;
	bool same_number = finding->cuda_error && numbers_contain(&explanation->errors, finding->cuda_error);
	enum fit fit = match->subjects.count ? FIT_NONE : FIT_CAUSE;

	if (!same_number && !explanation_has_rule(explanation, finding->rule))
		return FIT_NONE;
	vec_each(subject, &match->subjects) {
		enum fit other = fit_of_subject(arena, finding, *subject);

		fit = other > fit ? other : fit;
	}
	if (fit != FIT_CAUSE || explanation->is_rule)
		return fit;
	if (finding->cuda_error && explanation->errors.count && !same_number)
		return FIT_SUSPECT;
	if (finding->severity > SEVERITY_NOTE)
		return FIT_CAUSE;
	return finding->error_text ? FIT_NOTE : FIT_SUSPECT;
}

/* Keeps the findings that fit exactly this well. False if there are none. */
static bool collect(struct arena *arena, const struct results *all, enum fit fit, struct explained *explained)
{
	bool any = false;

	explained->results.count = 0;
	vec_each(result, all) {
		struct result kept = {.reference = result->reference, .image = result->image, .host = result->host};

		vec_each(finding, &result->findings)
			if (fit_of(arena, &explained->match, finding) == fit)
				vec_push(arena, &kept.findings, *finding);
		any |= kept.findings.count > 0;
		vec_push(arena, &explained->results, kept);
	}
	return any;
}

static bool all_was_read(const struct results *results)
{
	vec_each(result, results)
		vec_each(finding, &result->findings)
			if ((finding->severity == SEVERITY_UNKNOWN && finding->rule != RULE_LAUNCH_DEPENDENT) ||
			    result->image->metadata_only)
				return false;
	return true;
}

void diagnosis_attribute(struct arena *arena, struct diagnosis *diagnosis)
{
	vec_each(explained, &diagnosis->errors) {
		if (collect(arena, &diagnosis->results, FIT_CAUSE, explained) ||
		    collect(arena, &diagnosis->results, FIT_NOTE, explained))
			explained->attribution = ATTRIBUTION_FOUND;
		else if (collect(arena, &diagnosis->results, FIT_SUSPECT, explained))
			explained->attribution = ATTRIBUTION_POSSIBLE;
		else
			explained->attribution =
				all_was_read(&diagnosis->results) ? ATTRIBUTION_CLEAR : ATTRIBUTION_UNKNOWN;
	}
}
