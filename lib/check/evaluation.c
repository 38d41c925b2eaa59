#include "check/evaluation.h"

static const struct links *links_for(struct bench *bench, const struct host *host, enum launch launch)
{
	struct link_options options = {
		.entrypoint = host->entrypoint, .only = bench->only, .cache_rebuilt = launch_rebuilds_cache(launch)};
	auto_text struct text key = {0};

	text_printf(&key, "%d%s%c", options.cache_rebuilt, host->entrypoint ? host->entrypoint : "", 0);
	vec_each(variable, &host->env)
		text_printf(&key, "%s%c", *variable, 0);
	const struct links *links = map_get_bytes(&bench->links, key.bytes, key.length);

	if (links)
		return links;
	options.entrypoint = arena_string(bench->arena, host->entrypoint);
	vec_each(variable, &bench->stack->inventory->image.config.env)
		vec_push(bench->arena, &options.env, *variable);
	vec_each(variable, &host->env)
		vec_push(bench->arena, &options.env, arena_string(bench->arena, *variable));
	links = links_new(bench->arena, bench->stack, &options);
	map_put_bytes(bench->arena, &bench->links, arena_bytes(bench->arena, key.bytes, key.length), key.length, links);
	return links;
}

static struct attempt *start_attempt(struct bench *bench, const struct host *host, enum launch launch,
				     bool host_driver_only, struct arena *arena)
{
	struct attempt *attempt = arena_object(arena, struct attempt);
	const struct links *links = links_for(bench, host, launch);

	attempt->start = start_container(arena, links, host, launch, host_driver_only);
	attempt->scene = (struct scene){arena, bench->stack->facts, bench->stack, links, host, &attempt->start};
	return attempt;
}

static enum launch default_launch(const struct bench *bench, const struct host *host)
{
	enum source_kind source = bench->stack->inventory->image.source;

	if (host->launch != LAUNCH_UNSET)
		return host->launch;
	if (source == SOURCE_SIF || source == SOURCE_SQUASHFS)
		return source == SOURCE_SIF ? LAUNCH_APPTAINER : LAUNCH_ENROOT;
	return host->jetson ? LAUNCH_CSV : LAUNCH_UNSET;
}

/* CDI asks less than the legacy hook, so it can differ only where the hook objected, or another libcuda is loaded. */
static bool cdi_may_differ(const struct attempt *legacy, const struct attempt *cdi)
{
	if (legacy->start.admission.outcome != ADMITTED || legacy->start.copy != cdi->start.copy ||
	    legacy->start.state != cdi->start.state)
		return true;
	vec_each(weighed, &legacy->weighing.causes)
		if (weighed->cause.rule == RULE_MISSING_CAPABILITY)
			return true;
	return false;
}

struct trial trial_run(struct bench *bench, const struct host *host, struct arena *arena)
{
	enum launch launch = default_launch(bench, host);
	struct attempt *first =
		start_attempt(bench, host, launch == LAUNCH_UNSET ? LAUNCH_LEGACY : launch, false, arena);
	struct trial trial = {{first}, 1};

	first->weighing = weigh_scene(&first->scene, bench->policy);
	if (launch != LAUNCH_UNSET)
		return trial;
	struct attempt *cdi = start_attempt(bench, host, LAUNCH_CDI, false, arena);

	if (cdi_may_differ(first, cdi)) {
		cdi->weighing = weigh_scene(&cdi->scene, bench->policy);
		trial.attempts[trial.count++] = cdi;
	}
	return trial;
}

uint64_t trial_failing(const struct trial *trial)
{
	uint64_t failing = 0;

	for (size_t i = 0; i < trial->count; i++)
		failing |= trial->attempts[i]->weighing.failing;
	return failing;
}

bool trial_code_runs(struct bench *bench, const struct attempt *attempt)
{
	struct attempt *lifted =
		start_attempt(bench, attempt->scene.host, attempt->start.launch, true, attempt->scene.arena);

	lifted->start.admission.outcome = ADMITTED;
	return !weigh_scene(&lifted->scene, bench->policy).failing;
}
