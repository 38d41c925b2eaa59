#include "charting.h"
#include "report/areas.h"

static enum status run_requires(struct invocation *run)
{
	const struct options *options = &run->options;
	struct page page = {run->arena, &run->out, run->colour, options->verbose};
	struct requirements requirements = {.reference = options->operands.items[0], .brand = options->host.brand};
	auto_chart struct chart chart = {0};
	bool runs = false, unknown = false;

	if (!chart_image(run, requirements.reference, cpu_parse(options->host.cpu), false, &chart))
		return STATUS_ERROR;
	requirements.image = chart.image;
	requirements.contents = chart.contents;
	requirements.part_count = chart.part_count;
	for (size_t i = 0; i < chart.part_count; i++) {
		const struct grid *grid = &chart.parts[i].grid;

		requirements.parts[i].grid = *grid;
		requirements.parts[i].limits = blame_limits(run->arena, &chart.parts[i]);
		runs |= grid_runs_anywhere(grid);
		unknown |= grid_has(grid, SUPPORT_UNKNOWN) || grid_has(grid, SUPPORT_LAUNCH);
	}
	if (options->format == FORMAT_K8S && !grid_runs_anywhere(&chart.parts[0].grid))
		print_message("this affinity matches no node; run without --format k8s to see why");
	if (options->format == FORMAT_K8S)
		report_requires_k8s(&requirements, &run->out);
	else if (options->format == FORMAT_JSON)
		report_requires_json(&requirements, &run->out);
	else
		report_requires_table(&page, &requirements);
	return unknown && !runs ? STATUS_UNKNOWN : STATUS_PASS;
}

const struct command command_requires = {
	.name = "requires",
	.operands = "IMAGE",
	.fewest_operands = 1,
	.most_operands = 1,
	.summary = "Which GPUs does it run on, and from which driver?",
	.description =
		"Checks the image on every GPU generation and driver branch, draws the answers as a grid, and "
		"names the file that sets each limit. An arm64 image also gets a grid of Jetsons and JetPacks.\n"
		"The policy's rules and ignores apply, and its hosts do not. Without --brand, a cell marked compat "
		"holds for data-center GPUs only.",
	.examples =
		{
			{"The grid", "cudafit requires app:latest"},
			{"A node affinity for a Pod", "cudafit requires app:latest --launch cdi --format k8s"},
			{"The Arm variant, with Jetsons", "cudafit requires app:latest --cpu arm64"},
		},
	.options = TAKES_POLICY | TAKES_START | TAKES(CPU) | TAKES(BRAND) | TAKES(ONLY) | TAKES_LOADER | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON) | WRITES(K8S),
	.run = run_requires,
};
