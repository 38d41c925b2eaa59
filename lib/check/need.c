#include "check/need.h"

#include "rules/variants.h"

struct finder {
	const struct check_context *context;
	struct stakes stakes;
	enum severity *worst_of_unit, *worst_of_process;
	bool *not_built;                 /* by file */
	const struct load_set **by_root; /* by file */
};

static void raise_to(enum severity *worst, enum severity severity)
{
	if (severity > *worst)
		*worst = severity;
}

/* A side library's or a tool's own code never decides, whoever loads it. */
static bool shares_stake(const struct load_set *load, const struct use *use)
{
	const struct binary_file *file = use->object->file;

	return file == load->root ||
	       (use->soft ? file->role == ROLE_CORE : file->role != ROLE_SIDE && file->role != ROLE_TOOLING);
}

static void tally(struct finder *finder, const struct diagnostics *diagnostics)
{
	vec_each(diagnostic, diagnostics) {
		if (diagnostic->bearing == ON_PROCESS)
			raise_to(&finder->worst_of_process[diagnostic->load->index], diagnostic->severity);
		if (diagnostic->bearing == ON_FILE) {
			raise_to(&finder->worst_of_unit[diagnostic->file->index], diagnostic->severity);
			finder->not_built[diagnostic->file->index] |= diagnostic->not_built;
		}
	}
	vec_each(item, &finder->context->graph->loads) {
		const struct load_set *load = *item;

		finder->by_root[load->root->index] = load;
		finder->stakes.of_process[load->index] = load->stake;
		if (load->root->variants)
			vec_each(use, &load->uses)
				if (shares_stake(load, use))
					raise_to(&finder->worst_of_process[load->index],
						 finder->worst_of_unit[use->object->file->index]);
	}
}

/* Only the GPU counts here: a driver that is too old is a diagnostic of its own. */
static bool otherwise_runs(const struct finder *finder, const struct component *component)
{
	bool runs = false;

	vec_each(item, &component->files) {
		const struct binary_file *file = *item;
		bool fails = finder->not_built[file->index];

		if (fails && file_is_framework_core(file))
			return false;
		runs |= !fails && file->has_kernels && file_is_elf(file) && !file->foreign && !file->nvidia &&
			(file->role == ROLE_REQUIRED || file->role == ROLE_ALTERNATIVE);
	}
	return runs;
}

static bool a_framework_runs(const struct finder *finder)
{
	vec_each(file, &finder->context->model->cuda_files)
		if (file_is_framework_core(*file) && (*file)->has_kernels && !finder->not_built[(*file)->index])
			return true;
	return false;
}

/* A package that another brought in, and that is no framework itself, is a feature of that other. */
static bool is_add_on(const struct component *component)
{
	vec_each(file, &component->files)
		if (file_is_framework_core(*file))
			return false;
	return component->wanted_by;
}

static void find_missing_features(struct finder *finder)
{
	bool framework_runs = a_framework_runs(finder);

	vec_each(component, &finder->context->model->components) {
		if (!otherwise_runs(finder, *component) && !(framework_runs && is_add_on(*component)))
			continue;
		vec_each(item, &(*component)->files) {
			const struct load_set *load = finder->by_root[(*item)->index];

			if (!load || load->entry || !finder->not_built[(*item)->index] || (*item)->nvidia ||
			    load->stake != STAKE_FULL)
				continue;
			finder->stakes.feature_only[(*item)->index] = true;
			finder->stakes.of_process[load->index] = STAKE_WARN;
		}
	}
}

static enum severity trouble(const struct finder *finder, const struct binary_file *file)
{
	const struct load_set *load = finder->by_root[file->index];

	return load ? finder->worst_of_process[load->index] : SEVERITY_FAIL;
}

/* NULL if none runs. */
static const struct binary_file *best_running(const struct finder *finder, const struct variant_group *group)
{
	const struct binary_file *best = NULL;

	vec_each(item, &group->files) {
		const struct binary_file *file = *item;

		if (trouble(finder, file) != SEVERITY_FAIL &&
		    (!best || trouble(finder, file) < trouble(finder, best) ||
		     (trouble(finder, file) == trouble(finder, best) && version_compare(file->cuda, best->cuda) > 0)))
			best = file;
	}
	return best;
}

static void choose_alternative(struct finder *finder, const struct variant_group *group,
			       struct diagnostics *diagnostics)
{
	const struct binary_file *chosen = group->selected ? group->selected : best_running(finder, group);

	if (!chosen || finder->context->graph->options.only)
		return;
	vec_each(file, &group->files) {
		const struct load_set *load = finder->by_root[(*file)->index];

		if (load && !load->entry) {
			finder->stakes.of_process[load->index] = *file == chosen ? STAKE_FULL : STAKE_NOTE;
			finder->stakes.feature_only[(*file)->index] = false;
		}
	}
	if (group->selector && !group->selected)
		diagnostic_add(finder->context, diagnostics, alternative_unmatched(chosen));
	else if (trouble(finder, chosen) != SEVERITY_FAIL)
		diagnostic_add(finder->context, diagnostics, alternative_chosen(chosen));
}

static void spread(struct finder *finder)
{
	enum stake *of_unit = finder->stakes.of_unit;

	vec_each(file, &finder->context->model->cuda_files)
		of_unit[(*file)->index] = (*file)->role == ROLE_TOOLING ? STAKE_NONE : STAKE_NOTE;
	vec_each(load, &finder->context->graph->loads) {
		enum stake stake = finder->stakes.of_process[(*load)->index];

		vec_each(use, &(*load)->uses)
			if (stake > of_unit[use->object->file->index] && shares_stake(*load, use))
				of_unit[use->object->file->index] = stake;
	}
}

struct stakes stakes_find(const struct check_context *context, struct diagnostics *diagnostics)
{
	struct arena *arena = context->arena;
	size_t files = context->model->files.count, loads = context->graph->loads.count;
	struct finder finder = {
		.context = context,
		.stakes = {arena_alloc(arena, files, sizeof(enum stake)), arena_alloc(arena, loads, sizeof(enum stake)),
			   arena_alloc(arena, files, sizeof(bool))},
		.worst_of_unit = arena_alloc(arena, files, sizeof(enum severity)),
		.worst_of_process = arena_alloc(arena, loads, sizeof(enum severity)),
		.not_built = arena_alloc(arena, files, sizeof(bool)),
		.by_root = arena_alloc(arena, files, sizeof(const struct load_set *)),
	};

	tally(&finder, diagnostics);
	find_missing_features(&finder);
	vec_each(group, &context->model->variants)
		choose_alternative(&finder, *group, diagnostics);
	spread(&finder);
	return finder.stakes;
}
