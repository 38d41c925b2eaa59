/* `requires` as a node affinity over the labels of NVIDIA's GPU Feature Discovery. */
#include "base/escape.h"
#include "report/regions.h"
#include "report/requires.h"

#define DRIVER_MAJOR "nvidia.com/cuda.driver-version.major"
#define DRIVER_MINOR "nvidia.com/cuda.driver-version.minor"

/* Gt and Lt are strict and take one whole number. */
static void write_number(struct text *out, const char *key, const char *relation, long number)
{
	text_printf(out, "        - {key: %s, operator: %s, values: [\"%ld\"]}\n", key, relation, number);
}

/* Terms are alternatives, and the labels for the major and minor are separate, so a term has one compute major. */
static void start_term(const struct grid *grid, const struct area *area, struct text *out)
{
	text_printf(out,
		    "      - matchExpressions:\n        - {key: kubernetes.io/arch, operator: In, values: [\"%s\"]}\n",
		    cpu_name(grid->cpu));
	write_number(out, "nvidia.com/gpu.compute.major", "In", sm_generation(area->rows.items[0]->architecture->sm));
	text_add(out, "        - {key: nvidia.com/gpu.compute.minor, operator: In, values: [");
	vec_each(row, &area->rows)
		text_printf(out, "%s\"%u\"", row == area->rows.items ? "" : ", ", sm_minor((*row)->architecture->sm));
	text_add(out, "]}\n");
}

static long driver_field(const struct grid *grid, size_t column, size_t field)
{
	return (long)grid->columns.items[column].version.field[field];
}

static bool starts_within_branch(const struct grid *grid, size_t column)
{
	return column && driver_field(grid, column, 0) == driver_field(grid, column - 1, 0);
}

/* A span that starts or ends inside a driver branch needs a term of its own for that branch. */
static void write_span(const struct grid *grid, const struct area *area, const struct span *span, struct text *out)
{
	bool cut_below = !span->from_start && starts_within_branch(grid, span->first);
	bool cut_above = !span->to_end && starts_within_branch(grid, span->last + 1);
	long low = driver_field(grid, span->first, 0), high = driver_field(grid, span->last, 0);

	if (cut_below) {
		start_term(grid, area, out);
		write_number(out, DRIVER_MAJOR, "In", low);
		write_number(out, DRIVER_MINOR, "Gt", driver_field(grid, span->first, 1) - 1);
		if (cut_above && low == high)
			write_number(out, DRIVER_MINOR, "Lt", driver_field(grid, span->last + 1, 1));
		low++;
	}
	if (cut_above && low <= high) {
		start_term(grid, area, out);
		write_number(out, DRIVER_MAJOR, "In", high--);
		write_number(out, DRIVER_MINOR, "Lt", driver_field(grid, span->last + 1, 1));
	}
	if (low > high && !span->from_start && !span->to_end)
		return;
	start_term(grid, area, out);
	if (!span->from_start)
		write_number(out, DRIVER_MAJOR, "Gt", low - 1);
	if (!span->to_end)
		write_number(out, DRIVER_MAJOR, "Lt", high + 1);
}

static void write_terms(struct arena *arena, const struct grid *grid, struct text *out)
{
	bool *runs = arena_alloc(arena, grid->columns.count, sizeof(*runs));
	VEC(struct area) areas = {0};

	vec_each(row, &grid->rows) {
		struct area fresh = {0};
		bool joined = !grid_lowest(grid, row);

		for (size_t i = 0; i < grid->columns.count; i++)
			runs[i] = support_runs(row->cells[i].support);
		vec_each(area, &areas)
			if (!joined && sm_generation(area->rows.items[0]->architecture->sm) ==
					       sm_generation(row->architecture->sm))
				joined = area_join(arena, grid, area, row, runs);
		if (!joined && area_join(arena, grid, &fresh, row, runs))
			vec_push(arena, &areas, fresh);
	}
	vec_each(area, &areas) {
		struct spans spans = area_spans(arena, grid, area);

		text_printf(out, "      # %s\n", escape_text(arena, area_describe(arena, grid, area)));
		vec_each(span, &spans)
			write_span(grid, area, span, out);
	}
	if (!areas.count)
		text_add(out, "      # An empty term matches no node.\n      - matchExpressions: []\n");
}

void report_requires_k8s(const struct chart *chart, struct text *out)
{
	auto_arena struct arena *arena = arena_new();
	const struct grid *grid = &chart->grids[0];

	text_printf(out, "# Nodes that can run %s, by the labels of GPU Feature Discovery 0.15 or newer.\n",
		    escape_text(arena, chart->reference));
	if (grid_has(grid, SUPPORT_COMPAT) && !chart->brand)
		text_add(out, "# Some of these drivers work only on data-center GPUs, and no label gives the brand.\n"
			      "# For a cluster with GeForce cards, make this with --brand geforce.\n");
	if (grid_has(grid, SUPPORT_LAUNCH))
		text_add(out, "# Left out: nodes where it depends on the launch mode. Give --launch to settle them.\n");
	if (grid_has(grid, SUPPORT_UNKNOWN))
		text_add(out, "# Left out: nodes for which the verdict is unknown.\n");
	if (chart->grid_count > 1 && grid_runs_anywhere(&chart->grids[1]))
		text_add(out, "# Left out: the Jetsons that it runs on, since no label gives their JetPack.\n");
	text_add(out, "affinity:\n  nodeAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n"
		      "      nodeSelectorTerms:\n");
	write_terms(arena, grid, out);
}
