#include "check/need.h"

#include "rules/variants.h"

struct finder {
	const struct scene *scene;
	struct stakes stakes;
	enum severity *worst_of_unit, *worst_of_process;
	bool *not_built;                /* by unit */
	const struct process **by_root; /* by unit */
};

static void raise_to(enum severity *worst, enum severity severity)
{
	if (severity > *worst)
		*worst = severity;
}

/* A side library's or a tool's own code never decides, whoever loads it. */
static bool shares_stake(const struct process *process, const struct use *use)
{
	const struct unit *unit = use->object->unit;

	return unit == process->root ||
	       (use->soft ? unit->role == ROLE_CORE : unit->role != ROLE_SIDE && unit->role != ROLE_TOOLING);
}

static void tally(struct finder *finder, const struct causes *causes)
{
	vec_each(cause, causes) {
		if (cause->bearing == ON_PROCESS)
			raise_to(&finder->worst_of_process[cause->process->index], cause->severity);
		if (cause->bearing == ON_FILE) {
			raise_to(&finder->worst_of_unit[cause->unit->index], cause->severity);
			finder->not_built[cause->unit->index] |= cause->not_built;
		}
	}
	vec_each(item, &finder->scene->links->processes) {
		const struct process *process = *item;

		finder->by_root[process->root->index] = process;
		finder->stakes.of_process[process->index] = process->stake;
		if (process->root->alternatives)
			vec_each(use, &process->uses)
				if (shares_stake(process, use))
					raise_to(&finder->worst_of_process[process->index],
						 finder->worst_of_unit[use->object->unit->index]);
	}
}

/* Only the GPU counts here: a driver that is too old is a cause of its own. */
static bool otherwise_runs(const struct finder *finder, const struct component *component)
{
	bool runs = false;

	vec_each(item, &component->units) {
		const struct unit *unit = *item;
		bool fails = finder->not_built[unit->index];

		if (fails && unit_is_framework_core(unit))
			return false;
		runs |= !fails && unit->has_kernels && unit_is_elf(unit) && !unit->foreign && !unit->nvidia &&
			(unit->role == ROLE_REQUIRED || unit->role == ROLE_ALTERNATIVE);
	}
	return runs;
}

static bool a_framework_runs(const struct finder *finder)
{
	vec_each(unit, &finder->scene->stack->cuda_units)
		if (unit_is_framework_core(*unit) && (*unit)->has_kernels && !finder->not_built[(*unit)->index])
			return true;
	return false;
}

/* A package that another brought in, and that is no framework itself, is a feature of that other. */
static bool is_add_on(const struct component *component)
{
	vec_each(unit, &component->units)
		if (unit_is_framework_core(*unit))
			return false;
	return component->wanted_by;
}

static void find_missing_features(struct finder *finder)
{
	bool framework_runs = a_framework_runs(finder);

	vec_each(component, &finder->scene->stack->components) {
		if (!otherwise_runs(finder, *component) && !(framework_runs && is_add_on(*component)))
			continue;
		vec_each(item, &(*component)->units) {
			const struct process *process = finder->by_root[(*item)->index];

			if (!process || process->entry || !finder->not_built[(*item)->index] || (*item)->nvidia ||
			    process->stake != STAKE_FULL)
				continue;
			finder->stakes.feature_only[(*item)->index] = true;
			finder->stakes.of_process[process->index] = STAKE_WARN;
		}
	}
}

static enum severity trouble(const struct finder *finder, const struct unit *unit)
{
	const struct process *process = finder->by_root[unit->index];

	return process ? finder->worst_of_process[process->index] : SEVERITY_FAIL;
}

/* NULL if none runs. */
static const struct unit *best_running(const struct finder *finder, const struct alternatives *group)
{
	const struct unit *best = NULL;

	vec_each(item, &group->units) {
		const struct unit *unit = *item;

		if (trouble(finder, unit) != SEVERITY_FAIL &&
		    (!best || trouble(finder, unit) < trouble(finder, best) ||
		     (trouble(finder, unit) == trouble(finder, best) && version_compare(unit->cuda, best->cuda) > 0)))
			best = unit;
	}
	return best;
}

static void choose_alternative(struct finder *finder, const struct alternatives *group, struct causes *causes)
{
	const struct unit *chosen = group->selected ? group->selected : best_running(finder, group);

	if (!chosen || finder->scene->links->options.only)
		return;
	vec_each(unit, &group->units) {
		const struct process *process = finder->by_root[(*unit)->index];

		if (process && !process->entry) {
			finder->stakes.of_process[process->index] = *unit == chosen ? STAKE_FULL : STAKE_NOTE;
			finder->stakes.feature_only[(*unit)->index] = false;
		}
	}
	if (group->selector && !group->selected)
		cause_add(finder->scene, causes, alternative_unmatched(chosen));
	else if (trouble(finder, chosen) != SEVERITY_FAIL)
		cause_add(finder->scene, causes, alternative_chosen(chosen));
}

static void spread(struct finder *finder)
{
	enum stake *of_unit = finder->stakes.of_unit;

	vec_each(unit, &finder->scene->stack->cuda_units)
		of_unit[(*unit)->index] = (*unit)->role == ROLE_TOOLING ? STAKE_NONE : STAKE_NOTE;
	vec_each(process, &finder->scene->links->processes) {
		enum stake stake = finder->stakes.of_process[(*process)->index];

		vec_each(use, &(*process)->uses)
			if (stake > of_unit[use->object->unit->index] && shares_stake(*process, use))
				of_unit[use->object->unit->index] = stake;
	}
}

struct stakes stakes_find(const struct scene *scene, struct causes *causes)
{
	struct arena *arena = scene->arena;
	size_t units = scene->stack->units.count, processes = scene->links->processes.count;
	struct finder finder = {
		.scene = scene,
		.stakes = {arena_alloc(arena, units, sizeof(enum stake)),
			   arena_alloc(arena, processes, sizeof(enum stake)), arena_alloc(arena, units, sizeof(bool))},
		.worst_of_unit = arena_alloc(arena, units, sizeof(enum severity)),
		.worst_of_process = arena_alloc(arena, processes, sizeof(enum severity)),
		.not_built = arena_alloc(arena, units, sizeof(bool)),
		.by_root = arena_alloc(arena, units, sizeof(const struct process *)),
	};

	tally(&finder, causes);
	find_missing_features(&finder);
	vec_each(group, &scene->stack->alternatives)
		choose_alternative(&finder, *group, causes);
	spread(&finder);
	return finder.stakes;
}
