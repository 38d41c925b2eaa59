#include "query/support_matrix.h"

#include "model/model.h"

enum cpu chart_cpu_of(const struct inventory *inventory)
{
	enum cpu cpu = stack_cpu_of(inventory);

	return cpu == CPU_UNKNOWN ? CPU_AMD64 : cpu;
}

struct chart chart_new(struct arena *arena, struct judge *judge, const char *reference, const struct host_spec *common,
		       enum cpu cpu)
{
	const struct stack *stack = judge_stack(judge);
	struct chart chart = {reference, judge_contents(judge), &stack->inventory->image, common->brand, judge};

	chart.grid_count = cpu == CPU_ARM64 ? 2 : 1;
	for (size_t i = 0; i < chart.grid_count; i++)
		chart.grids[i] = grid_build(arena, stack->facts, judge, common, cpu, i == 1);
	return chart;
}

void chart_free(const struct chart *chart)
{
	judge_free(chart->judge);
}

void chart_blame_limits(struct arena *arena, struct chart *chart)
{
	for (size_t i = 0; i < chart->grid_count; i++)
		chart->limits[i] = blame_limits(arena, &chart->grids[i]);
}

bool chart_is_undecided(const struct chart *chart)
{
	bool undecided = false;

	for (const struct grid *grid = chart->grids; grid < chart->grids + chart->grid_count; grid++) {
		if (grid_runs_anywhere(grid))
			return false;
		undecided |= grid_has(grid, SUPPORT_UNKNOWN) || grid_has(grid, SUPPORT_LAUNCH);
	}
	return undecided;
}
