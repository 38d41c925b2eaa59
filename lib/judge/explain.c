#include "judge/explain.h"

#include <ctype.h>
#include <string.h>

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
	enum {
		LONGEST_NAME = 64
	};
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
	vec_push(arena, &diagnosis->errors, (struct explained){.sighting = {explanation}});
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
	struct sightings sightings = recognise_errors(arena, explanations, bytes, size);

	vec_each(sighting, &sightings)
		vec_push(arena, &diagnosis->errors, (struct explained){.sighting = *sighting});
	return sightings.count > 0;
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

static bool fits(const struct sighting *sighting, const struct finding *finding)
{
	const struct explanation *explanation = sighting->explanation;
	bool mentioned = !sighting->subjects.count;

	vec_each(subject, &sighting->subjects)
		mentioned = mentioned || mentions(finding, *subject);
	return mentioned && (explanation_has_rule(explanation, finding->rule) ||
			     (finding->cuda_error && numbers_contain(&explanation->errors, finding->cuda_error)));
}

/* A finding of a fitting rule that predicts no error, or another one, is only a suspect. */
static bool predicts(const struct explanation *explanation, const struct finding *finding)
{
	if (explanation->is_rule)
		return true;
	if (finding->cuda_error && explanation->errors.count)
		return numbers_contain(&explanation->errors, finding->cuda_error);
	return finding->severity != SEVERITY_NOTE || finding->error_text;
}

static bool collect(struct arena *arena, const struct results *all, bool suspects, struct explained *explained)
{
	const struct sighting *sighting = &explained->sighting;
	bool any = false;

	explained->results.count = 0;
	vec_each(result, all) {
		struct result kept = {.reference = result->reference, .image = result->image, .host = result->host};

		for (size_t i = 0; i < result->findings.count + result->ignored.count; i++) {
			const struct finding *finding =
				i < result->findings.count ? &result->findings.items[i]
							   : &result->ignored.items[i - result->findings.count].finding;

			if (fits(sighting, finding) && (suspects || predicts(sighting->explanation, finding)))
				vec_push(arena, &kept.findings, *finding);
		}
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
			    result->image->metadata_only || result->image->platform_missing)
				return false;
	return true;
}

void diagnosis_attribute(struct arena *arena, struct diagnosis *diagnosis)
{
	vec_each(explained, &diagnosis->errors) {
		if (collect(arena, &diagnosis->results, false, explained))
			explained->attribution = ATTRIBUTION_FOUND;
		else if (collect(arena, &diagnosis->results, true, explained))
			explained->attribution = ATTRIBUTION_POSSIBLE;
		else
			explained->attribution =
				all_was_read(&diagnosis->results) ? ATTRIBUTION_CLEAR : ATTRIBUTION_UNKNOWN;
	}
}
