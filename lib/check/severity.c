#include "check/severity.h"

#include "base/path.h"
#include "check/need.h"

_Static_assert(RULE_COUNT <= 64, "each rule has a bit in a weighing");

/* False if the diagnostic does not count at all. */
static bool apply_stake(const struct stakes *stakes, struct weighed *weighed)
{
	struct diagnostic *diagnostic = &weighed->diagnostic;
	const struct binary_file *subject =
		diagnostic->bearing == ON_PROCESS ? diagnostic->load->root : diagnostic->file;

	if (diagnostic->bearing == ON_IMAGE)
		return true;
	enum stake stake = diagnostic->bearing == ON_PROCESS ? stakes->of_process[diagnostic->load->index]
							     : stakes->of_unit[subject->index];

	if (stake == STAKE_FULL || stake == STAKE_NONE)
		return stake == STAKE_FULL;
	if (diagnostic->rule == RULE_MINOR_VERSION_COMPAT)
		return false;
	if (stakes->feature_only[subject->index])
		weighed->standing = STANDING_FEATURE;
	else
		weighed->standing =
			subject->role == ROLE_OPTIONAL || stake == STAKE_WARN ? STANDING_OPTIONAL : STANDING_UNUSED;
	diagnostic->lesser |= stake == STAKE_NOTE || diagnostic->severity == SEVERITY_NOTE;
	if (diagnostic->lesser)
		diagnostic->severity = SEVERITY_NOTE;
	else if (diagnostic->severity == SEVERITY_FAIL)
		diagnostic->severity = SEVERITY_WARN;
	return true;
}

/* False if the rule is off. A level holds for what a report shows; it does not raise notes on files that decide
 * nothing. */
static bool apply_level(const struct policy *policy, struct diagnostic *diagnostic)
{
	static const enum severity severities[] = {
		[LEVEL_NOTE] = SEVERITY_NOTE, [LEVEL_WARN] = SEVERITY_WARN, [LEVEL_FAIL] = SEVERITY_FAIL};
	const struct rule_setting *last = NULL;

	vec_each(setting, &policy->rules)
		if (string_equal(setting->rule, rule_info(diagnostic->rule)->name))
			last = setting;
	if (!last || (rule_is_fixed(diagnostic->rule) && last->level != LEVEL_FAIL))
		return true;
	if (last->level != LEVEL_OFF && !diagnostic->lesser)
		diagnostic->severity = severities[last->level];
	return last->level != LEVEL_OFF;
}

static bool selects(const char *glob, const char *text)
{
	return !glob || (text && path_matches(glob, text));
}

static bool selects_file(const struct ignore *ignore, const char *path, const struct binary_file *file)
{
	const char *component = !file ? NULL : file->node->package ? file->node->package->name : file->node->name;

	return selects(ignore->path, path) && selects(ignore->component, component);
}

static const struct ignore *find_ignore(const struct check_context *context, const struct policy *policy,
					const struct diagnostic *diagnostic)
{
	const struct binary_file *root = diagnostic->load ? diagnostic->load->root : NULL;

	if (rule_is_fixed(diagnostic->rule))
		return NULL;
	vec_each(ignore, &policy->ignores) {
		if (ignore->expired ||
		    (ignore->rule && !string_equal(ignore->rule, rule_info(diagnostic->rule)->name)) ||
		    !selects(ignore->host, context->host->name) ||
		    !selects(ignore->image, context->model->inventory->image.reference))
			continue;
		if (selects_file(ignore, diagnostic_path(diagnostic), diagnostic->file) ||
		    (root && selects_file(ignore, root->path, root)))
			return ignore;
	}
	return NULL;
}

struct weighing weigh_scene(const struct check_context *context, const struct policy *policy)
{
	struct diagnostics diagnostics = rules_apply(context);
	struct stakes stakes = stakes_find(context, &diagnostics);
	struct weighing weighing = {0};

	vec_each(diagnostic, &diagnostics) {
		struct weighed weighed = {*diagnostic};

		if (!apply_stake(&stakes, &weighed))
			continue;
		weighing.jit |= diagnostic->rule == RULE_PTX_JIT && weighed.standing == STANDING_DECIDES;
		enum severity own = weighed.diagnostic.severity;

		if (!apply_level(policy, &weighed.diagnostic))
			continue;
		weighed.raised = weighed.diagnostic.severity > own;
		weighed.ignore = find_ignore(context, policy, diagnostic);
		if (!weighed.ignore && weighed.diagnostic.severity == SEVERITY_FAIL)
			weighing.failing |= rule_bit(diagnostic->rule);
		vec_push(context->arena, &weighing.diagnostics, weighed);
	}
	return weighing;
}
