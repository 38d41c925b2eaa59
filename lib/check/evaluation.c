#include "check/evaluation.h"

static const struct dep_graph *graph_for(struct eval_cache *cache, const struct host *host, enum launch launch)
{
	struct graph_options options = {
		.entrypoint = host->entrypoint, .only = cache->only, .cache_rebuilt = launch_rebuilds_cache(launch)};
	auto_text struct text key = {0};

	text_printf(&key, "%d%s%c", options.cache_rebuilt, host->entrypoint ? host->entrypoint : "", 0);
	vec_each(variable, &host->env)
		text_printf(&key, "%s%c", *variable, 0);
	const struct dep_graph *graph = map_get_bytes(&cache->graph, key.bytes, key.length);

	if (graph)
		return graph;
	options.entrypoint = arena_string(cache->arena, host->entrypoint);
	vec_each(variable, &cache->model->inventory->image.config.env)
		vec_push(cache->arena, &options.env, *variable);
	vec_each(variable, &host->env)
		vec_push(cache->arena, &options.env, arena_string(cache->arena, *variable));
	graph = dep_graph_new(cache->arena, cache->model, &options);
	map_put_bytes(cache->arena, &cache->graph, arena_bytes(cache->arena, key.bytes, key.length), key.length, graph);
	return graph;
}

static struct launch_result *start_launch(struct eval_cache *cache, const struct host *host, enum launch launch,
					  bool host_driver_only, struct arena *arena)
{
	struct launch_result *launched = arena_object(arena, struct launch_result);
	const struct dep_graph *graph = graph_for(cache, host, launch);

	launched->setup = container_setup_for(arena, graph, host, launch, host_driver_only);
	launched->context =
		(struct check_context){arena, cache->model->facts, cache->model, graph, host, &launched->setup};
	return launched;
}

static enum launch default_launch(const struct eval_cache *cache, const struct host *host)
{
	enum source_kind source = cache->model->inventory->image.source;

	if (host->launch != LAUNCH_UNSET)
		return host->launch;
	if (source == SOURCE_SIF || source == SOURCE_SQUASHFS)
		return source == SOURCE_SIF ? LAUNCH_APPTAINER : LAUNCH_ENROOT;
	return host->jetson ? LAUNCH_CSV : LAUNCH_UNSET;
}

/* CDI asks less than the legacy hook, so it can differ only where the hook objected, or another libcuda is loaded. */
static bool cdi_may_differ(const struct launch_result *legacy, const struct launch_result *cdi)
{
	if (legacy->setup.prestart.outcome != PRESTART_OK || legacy->setup.copy != cdi->setup.copy ||
	    legacy->setup.state != cdi->setup.state)
		return true;
	vec_each(weighed, &legacy->weighing.diagnostics)
		if (weighed->diagnostic.rule == RULE_MISSING_CAPABILITY)
			return true;
	return false;
}

struct evaluation evaluate(struct eval_cache *cache, const struct host *host, struct arena *arena)
{
	enum launch launch = default_launch(cache, host);
	struct launch_result *first =
		start_launch(cache, host, launch == LAUNCH_UNSET ? LAUNCH_LEGACY : launch, false, arena);
	struct evaluation evaluation = {{first}, 1};

	first->weighing = weigh_scene(&first->context, cache->policy);
	if (launch != LAUNCH_UNSET)
		return evaluation;
	struct launch_result *cdi = start_launch(cache, host, LAUNCH_CDI, false, arena);

	if (cdi_may_differ(first, cdi)) {
		cdi->weighing = weigh_scene(&cdi->context, cache->policy);
		evaluation.launches[evaluation.count++] = cdi;
	}
	return evaluation;
}

uint64_t evaluation_failing(const struct evaluation *evaluation)
{
	uint64_t failing = 0;

	for (size_t i = 0; i < evaluation->count; i++)
		failing |= evaluation->launches[i]->weighing.failing;
	return failing;
}

bool evaluation_code_runs(struct eval_cache *cache, const struct launch_result *launched)
{
	struct launch_result *lifted =
		start_launch(cache, launched->context.host, launched->setup.launch, true, launched->context.arena);

	lifted->setup.prestart.outcome = PRESTART_OK;
	return !weigh_scene(&lifted->context, cache->policy).failing;
}
