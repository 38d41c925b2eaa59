#include "check/severity.h"

#include "base/path.h"
#include "check/need.h"

_Static_assert(RULE_COUNT <= 64, "each rule has a bit in a weighing");

/* False if the cause does not count at all. */
static bool apply_stake(const struct stakes *stakes, struct weighed *weighed)
{
	struct cause *cause = &weighed->cause;
	const struct unit *subject = cause->bearing == ON_PROCESS ? cause->process->root : cause->unit;

	if (cause->bearing == ON_IMAGE)
		return true;
	enum stake stake = cause->bearing == ON_PROCESS ? stakes->of_process[cause->process->index]
							: stakes->of_unit[subject->index];

	if (stake == STAKE_FULL || stake == STAKE_NONE)
		return stake == STAKE_FULL;
	if (cause->rule == RULE_MINOR_VERSION_COMPAT)
		return false;
	if (stakes->feature_only[subject->index])
		weighed->standing = STANDING_FEATURE;
	else
		weighed->standing =
			subject->role == ROLE_OPTIONAL || stake == STAKE_WARN ? STANDING_OPTIONAL : STANDING_UNUSED;
	cause->lesser |= stake == STAKE_NOTE || cause->severity == SEVERITY_NOTE;
	if (cause->lesser)
		cause->severity = SEVERITY_NOTE;
	else if (cause->severity == SEVERITY_FAIL)
		cause->severity = SEVERITY_WARN;
	return true;
}

/* False if the rule is off. A level holds for what a report shows; it does not raise notes on files that decide
 * nothing. */
static bool apply_level(const struct policy *policy, struct cause *cause)
{
	static const enum severity severities[] = {
		[LEVEL_NOTE] = SEVERITY_NOTE, [LEVEL_WARN] = SEVERITY_WARN, [LEVEL_FAIL] = SEVERITY_FAIL};
	const struct rule_setting *last = NULL;

	vec_each(setting, &policy->rules)
		if (string_equal(setting->rule, rule_info(cause->rule)->name))
			last = setting;
	if (!last || (rule_is_fixed(cause->rule) && last->level != LEVEL_FAIL))
		return true;
	if (last->level != LEVEL_OFF && !cause->lesser)
		cause->severity = severities[last->level];
	return last->level != LEVEL_OFF;
}

static bool selects(const char *glob, const char *text)
{
	return !glob || (text && path_matches(glob, text));
}

static bool selects_file(const struct ignore *ignore, const char *path, const struct unit *unit)
{
	const char *component = !unit ? NULL : unit->node->package ? unit->node->package->name : unit->node->name;

	return selects(ignore->path, path) && selects(ignore->component, component);
}

static const struct ignore *find_ignore(const struct scene *scene, const struct policy *policy,
					const struct cause *cause)
{
	const struct unit *root = cause->process ? cause->process->root : NULL;

	if (rule_is_fixed(cause->rule))
		return NULL;
	vec_each(ignore, &policy->ignores) {
		if (ignore->expired || (ignore->rule && !string_equal(ignore->rule, rule_info(cause->rule)->name)) ||
		    !selects(ignore->host, scene->host->name) ||
		    !selects(ignore->image, scene->stack->inventory->image.reference))
			continue;
		if (selects_file(ignore, cause_path(cause), cause->unit) ||
		    (root && selects_file(ignore, root->path, root)))
			return ignore;
	}
	return NULL;
}

struct weighing weigh_scene(const struct scene *scene, const struct policy *policy)
{
	struct causes causes = rules_apply(scene);
	struct stakes stakes = stakes_find(scene, &causes);
	struct weighing weighing = {0};

	vec_each(cause, &causes) {
		struct weighed weighed = {*cause};

		if (!apply_stake(&stakes, &weighed))
			continue;
		weighing.jit |= cause->rule == RULE_PTX_JIT && weighed.standing == STANDING_DECIDES;
		enum severity own = weighed.cause.severity;

		if (!apply_level(policy, &weighed.cause))
			continue;
		weighed.raised = weighed.cause.severity > own;
		weighed.ignore = find_ignore(scene, policy, cause);
		if (!weighed.ignore && weighed.cause.severity == SEVERITY_FAIL)
			weighing.failing |= rule_bit(cause->rule);
		vec_push(scene->arena, &weighing.causes, weighed);
	}
	return weighing;
}
