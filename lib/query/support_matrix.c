#include "query/support_matrix.h"

#include "baseline/compare.h"

enum cpu matrix_cpu_of(const struct inventory *inventory)
{
	enum cpu cpu = model_cpu_of(inventory);

	return cpu == CPU_UNKNOWN ? CPU_AMD64 : cpu;
}

struct support_matrix matrix_new(struct arena *arena, struct grid_source source, const char *reference,
				 const struct host_spec *common, enum cpu cpu)
{
	const struct image_model *model = judge_stack(source.judge);
	struct support_matrix matrix = {reference, judge_contents(source.judge), &model->inventory->image,
					common->brand, source};

	matrix.grid_count = cpu == CPU_ARM64 ? 2 : 1;
	for (size_t i = 0; i < matrix.grid_count; i++)
		matrix.grids[i] = grid_build(arena, model->facts, source, common, cpu, i == 1);
	return matrix;
}

void matrix_free(const struct support_matrix *matrix)
{
	forecaster_free(matrix->source.forecaster);
	judge_free(matrix->source.judge);
}

void matrix_blame_limits(struct arena *arena, struct support_matrix *matrix)
{
	for (size_t i = 0; i < matrix->grid_count; i++)
		matrix->limits[i] = blame_limits(arena, &matrix->grids[i]);
}

bool matrix_is_undecided(const struct support_matrix *matrix)
{
	bool undecided = false;

	for (const struct grid *grid = matrix->grids; grid < matrix->grids + matrix->grid_count; grid++) {
		if (grid_runs_anywhere(grid))
			return false;
		undecided |= grid_has(grid, SUPPORT_UNKNOWN) || grid_has(grid, SUPPORT_LAUNCH);
	}
	return undecided;
}

enum change change_on_host(const struct result *old, const struct result *new)
{
	enum support before = support_of(old), after = support_of(new);

	if (before != after && (before == SUPPORT_COMPAT || after == SUPPORT_COMPAT) && support_runs(before) &&
	    support_runs(after))
		return CHANGE_NONE;
	return change_between(before, after == SUPPORT_COMPAT && before != after ? SUPPORT_NATIVE : after);
}

static void weigh(struct difference *difference, enum change change)
{
	if (change == CHANGE_LOST || (change == CHANGE_UNCERTAIN && difference->outcome == CHANGE_NONE))
		difference->outcome = change;
}

static bool offers(const struct image *image, const char *platform)
{
	auto_arena struct arena *scratch = arena_new();
	struct strings wanted = strings_split(scratch, platform, "/");

	/* The variant does not count: linux/arm64 and linux/arm64/v8 are one. */
	vec_each(offered, &image->platforms) {
		struct strings parts = strings_split(scratch, *offered, "/");

		if (parts.count > 1 && wanted.count > 1 && string_equal(parts.items[1], wanted.items[1]))
			return true;
	}
	return wanted.count < 2 || !image->architecture || string_equal(image->architecture, wanted.items[1]);
}

static void compare_findings(struct arena *arena, const struct result *old, struct result *new)
{
	struct earlier_findings earlier = {0};

	vec_each(finding, &old->findings)
		earlier_add(arena, &earlier, finding);
	result_compare(arena, &earlier, new);
}

void difference_conclude(struct arena *arena, struct difference *difference, bool all_platforms)
{
	for (size_t i = 0; i < difference->new->grid_count; i++)
		difference->changes[i] = blame_changes(arena, &difference->old->grids[i], &difference->new->grids[i]);
	vec_each(platform, &difference->old->image->platforms)
		if (all_platforms && !offers(difference->new->image, *platform))
			vec_push(arena, &difference->platforms_lost, *platform);
	for (size_t i = 0; i < difference->hosts.count; i++) {
		weigh(difference, change_on_host(&difference->old_results.items[i], &difference->new_results.items[i]));
		compare_findings(arena, &difference->old_results.items[i], &difference->new_results.items[i]);
	}
	if (difference->hosts.count)
		return;
	for (size_t i = 0; i < difference->new->grid_count; i++)
		vec_each(blame, &difference->changes[i])
			weigh(difference, blame->change);
	if (difference->platforms_lost.count)
		weigh(difference, CHANGE_LOST);
}
