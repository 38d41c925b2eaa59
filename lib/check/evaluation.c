#include "check/evaluation.h"

static const struct roots *roots_for(struct eval_cache *cache, const struct host *host, enum launch launch)
{
	struct graph_options options = {.entrypoint = host->entrypoint, .cache_rebuilt = launch_rebuilds_cache(launch)};
	auto_text struct text key = {0};

	text_printf(&key, "%d%s%c", options.cache_rebuilt, host->entrypoint ? host->entrypoint : "", 0);
	vec_each(variable, &host->env)
		text_printf(&key, "%s%c", *variable, 0);
	const struct roots *roots = map_get_bytes(&cache->roots, key.bytes, key.length);

	if (roots)
		return roots;
	options.entrypoint = arena_string(cache->arena, host->entrypoint);
	vec_each(variable, &cache->model->inventory->image.config.env)
		vec_push(cache->arena, &options.env, *variable);
	vec_each(variable, &host->env)
		vec_push(cache->arena, &options.env, arena_string(cache->arena, *variable));
	roots = roots_load(cache->arena, cache->model, &options, cache->only);
	map_put_bytes(cache->arena, &cache->roots, arena_bytes(cache->arena, key.bytes, key.length), key.length, roots);
	return roots;
}

static struct launch_result *start_launch(struct eval_cache *cache, const struct host *host, enum launch launch,
					  bool host_driver_only, struct arena *arena)
{
	struct launch_result *launched = arena_object(arena, struct launch_result);

	launched->roots = roots_for(cache, host, launch);
	const struct dep_graph *graph = launched->roots->graph;

	launched->setup = container_setup_for(arena, graph, host, launch, host_driver_only);
	launched->context = (struct check_context){arena,
						   cache->model->facts,
						   cache->model,
						   graph,
						   host,
						   &launched->setup,
						   arena_object(arena, struct diagnostics)};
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

/* CDI asks less than the legacy hook, so it can differ only where the hook objected, or the image has driver libraries.
 */
static bool cdi_may_differ(const struct launch_result *legacy, const struct launch_result *cdi)
{
	if (legacy->setup.prestart.outcome != PRESTART_OK || legacy->context.model->driver_copies.count ||
	    legacy->setup.state != cdi->setup.state)
		return true;
	vec_each(rated, &legacy->ratings.all)
		if (rated->diagnostic.rule == RULE_MISSING_CAPABILITY)
			return true;
	return false;
}

struct evaluation evaluate(struct eval_cache *cache, const struct host *host, struct arena *arena)
{
	enum launch launch = default_launch(cache, host);
	struct launch_result *first =
		start_launch(cache, host, launch == LAUNCH_UNSET ? LAUNCH_LEGACY : launch, false, arena);
	struct evaluation evaluation = {{first}, 1};

	first->ratings = ratings_of(&first->context, first->roots, cache->policy);
	if (launch != LAUNCH_UNSET)
		return evaluation;
	struct launch_result *cdi = start_launch(cache, host, LAUNCH_CDI, false, arena);

	if (cdi_may_differ(first, cdi)) {
		cdi->ratings = ratings_of(&cdi->context, cdi->roots, cache->policy);
		evaluation.launches[evaluation.count++] = cdi;
	}
	return evaluation;
}

uint64_t evaluation_failing(const struct evaluation *evaluation)
{
	uint64_t failing = 0;

	for (size_t i = 0; i < evaluation->count; i++)
		failing |= evaluation->launches[i]->ratings.failing;
	return failing;
}

bool evaluation_code_runs(struct eval_cache *cache, const struct launch_result *launched)
{
	struct launch_result *lifted =
		start_launch(cache, launched->context.host, launched->setup.launch, true, launched->context.arena);

	lifted->setup.prestart.outcome = PRESTART_OK;
	return !ratings_of(&lifted->context, lifted->roots, cache->policy).failing;
}
