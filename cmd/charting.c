#include "charting.h"

static const char *contents_of(struct arena *arena, const struct judged_grid *part)
{
	vec_each(row, &part->grid.rows)
		for (size_t i = 0; i < part->grid.columns.count; i++)
			if (row->cells[i].support != SUPPORT_NO_HOST)
				return judge_host_briefly(part->judge, &row->cells[i].host, arena).contents;
	return NULL;
}

bool chart_image(struct invocation *run, const char *reference, enum cpu cpu, bool may_lack_variant,
		 struct chart *chart)
{
	if (!invocation_read_policy(run) || !spec_check(run->facts, &run->options.host, &run->error))
		return false;
	const struct inventory *inventory =
		(may_lack_variant ? invocation_load_any : invocation_load)(run, reference, cpu);

	if (!inventory)
		return false;
	if (cpu == CPU_UNKNOWN)
		cpu = grid_cpu_of(inventory);
	if (cpu == CPU_OTHER)
		return error_set(&run->error, ERROR_UNSUPPORTED, "%s is for %s, and no CUDA host has that CPU",
				 reference, inventory->image.architecture);
	chart->judge = invocation_judge(run, inventory, &run->error);
	if (!chart->judge)
		return error_wrap(&run->error, "%s", reference);
	chart->image = &inventory->image;
	chart->part_count = cpu == CPU_ARM64 ? 2 : 1;
	for (size_t i = 0; i < chart->part_count; i++)
		chart->parts[i] = (struct judged_grid){chart->judge, grid_build(run->arena, run->facts, chart->judge,
										&run->options.host, cpu, i == 1)};
	chart->contents = contents_of(run->arena, &chart->parts[0]);
	return true;
}

void chart_free(const struct chart *chart)
{
	if (chart->judge)
		judge_free(chart->judge);
}
