#include "check/driver_sweep.h"

static int compare_versions(const void *left, const void *right)
{
	return version_compare(*(const struct version *)left, *(const struct version *)right);
}

struct versions drivers_to_try(struct arena *arena, const struct facts *facts)
{
	struct versions all = {0}, distinct = {0};

	vec_each(branch, &facts->branches)
		vec_push(arena, &all, branch->first);
	vec_each(toolkit, &facts->toolkits)
		if (facts_branch(facts, toolkit->minor_driver))
			vec_push(arena, &all, toolkit->minor_driver);
	vec_sort(&all, compare_versions);
	vec_each(driver, &all)
		if (driver == all.items || version_compare(*driver, driver[-1]) != 0)
			vec_push(arena, &distinct, *driver);
	return distinct;
}

static void try_driver(struct bench *bench, const struct host *host, struct version driver,
		       struct driver_survey *survey)
{
	struct host other;

	if (!host_with_driver(bench->stack->facts, host, driver, &other))
		return;
	auto_arena struct arena *scratch = arena_new();
	struct trial trial = trial_run(bench, &other, scratch);

	vec_push(bench->arena, &survey->outcomes, (struct driver_outcome){driver, trial_failing(&trial)});
}

static bool ignores_name_hosts(const struct policy *policy)
{
	vec_each(ignore, &policy->ignores)
		if (ignore->host)
			return true;
	return false;
}

const struct driver_survey *survey_drivers(struct bench *bench, struct map *surveys, const struct host *host)
{
	const struct facts *facts = bench->stack->facts;
	const struct brand *brand = host->listed_brand ? host->listed_brand : host->gpu.brand;
	auto_text struct text key = {0};

	text_printf(&key, "%u %u %s %d %d %d %d %d\n%s\n%s", host->gpu.sm, host->gpu.first_branch,
		    brand ? brand->word : "", !host->listed_brand, !host->jetson, host->cpu, host->wsl, host->launch,
		    host->entrypoint ? host->entrypoint : "", ignores_name_hosts(bench->policy) ? host->name : "");
	vec_each(variable, &host->env)
		text_printf(&key, "\n%s", *variable);
	struct driver_survey *survey = map_get(surveys, text_string(&key));

	if (survey)
		return survey;
	struct versions drivers = drivers_to_try(bench->arena, facts);

	survey = arena_object(bench->arena, struct driver_survey);
	vec_each(driver, &drivers)
		try_driver(bench, host, *driver, survey);
	map_put(bench->arena, surveys, arena_string(bench->arena, text_string(&key)), survey);
	return survey;
}

struct version survey_lowest(const struct driver_survey *survey)
{
	vec_each(outcome, &survey->outcomes)
		if (!outcome->failing)
			return outcome->driver;
	return (struct version){0};
}

void survey_advise(const struct driver_survey *survey, const struct host *host, uint64_t failing, struct advice *advice)
{
	/* A newer driver is no fix if it brings a failure of its own, or the code is not for this GPU at all. */
	uint64_t fatal = ~failing | rule_bit(RULE_NO_KERNEL_IMAGE) | rule_bit(RULE_LIBRARY_UNSUPPORTED_GPU);

	advice->searched = survey->outcomes.count > 0;
	for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
		for (size_t i = survey->outcomes.count; (failing & rule_bit((enum rule)rule)) && i--;) {
			const struct driver_outcome *outcome = &survey->outcomes.items[i];

			if (version_compare(outcome->driver, host->driver) <= 0 ||
			    (outcome->failing & (fatal | rule_bit((enum rule)rule))))
				break;
			advice->driver[rule] = outcome->driver;
		}
	}
}
