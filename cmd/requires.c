#include "command.h"
#include "report/commands.h"

/* With --trust-forecast, the layers are left unread wherever the image declares enough. */
static bool settle_quick(struct invocation *run, const char *reference, enum cpu cpu)
{
	if (!run->options.trust_forecast || run->options.load.quick)
		return true;
	if (!invocation_read_policy(run) || !invocation_ingest(run))
		return false;
	struct error reported_later;
	const struct inventory *outline = ingest_peek(run->ingest, reference, cpu, &reported_later);
	struct forecaster *forecaster =
		outline ? forecaster_new(run->facts, &run->policy, outline, &reported_later) : NULL;

	run->options.load.quick =
		forecaster && !forecaster_doubt(forecaster) && !outline->saved && !outline->image.all_cached;
	forecaster_free(forecaster);
	return true;
}

static enum status run_requires(struct invocation *run)
{
	const struct options *options = &run->options;
	struct page page = invocation_page(run);
	auto_matrix struct support_matrix matrix = {0};
	const char *reference = options->operands.items[0];
	enum cpu cpu = cpu_parse(options->host.cpu);

	if (!settle_quick(run, reference, cpu) || !invocation_matrix(run, reference, cpu, false, &matrix))
		return STATUS_ERROR;
	bool undecided = matrix_is_undecided(&matrix);

	if (options->format == FORMAT_TABLE && !page.verbose)
		for (size_t i = 0; i < matrix.grid_count; i++)
			grid_trim(&matrix.grids[i]);
	matrix_blame_limits(run->arena, &matrix);
	if (options->format == FORMAT_K8S && !grid_runs_anywhere(&matrix.grids[0]))
		print_message("this affinity matches no node; run without --format k8s to see why");
	if (options->format == FORMAT_K8S)
		report_requires_k8s(&matrix, &run->out);
	else if (options->format == FORMAT_JSON)
		report_requires_json(&matrix, &run->out);
	else
		report_requires_table(&page, &matrix);
	bool untrusted = options->load.quick && !options->trust_forecast;

	return untrusted || undecided ? STATUS_UNKNOWN : STATUS_PASS;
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
	.options = TAKES_POLICY | TAKES_START | TAKES(CPU) | TAKES(BRAND) | TAKES(ONLY) | TAKES_LOADER |
		   TAKES_FORECAST | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON) | WRITES(K8S),
	.run = run_requires,
};
