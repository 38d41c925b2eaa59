#include "check_hosts.h"
#include "report/commands.h"

static bool check_side(struct invocation *run, const struct support_matrix *matrix, const struct hosts *hosts,
		       struct results *results)
{
	check_hosts(run, &(struct check_job){.reference = matrix->reference, .hosts = hosts}, results);
	return results_were_read(results, &run->error);
}

static enum status run_diff(struct invocation *run)
{
	const struct options *options = &run->options;
	struct page page = invocation_page(run);
	auto_matrix struct support_matrix old = {0};
	auto_matrix struct support_matrix new = {0};
	struct difference difference = {&old, &new};

	if (!invocation_hosts(run, false, &difference.hosts))
		return STATUS_ERROR;
	difference.hosts = hosts_meant_for(run->arena, &difference.hosts, options->operands.items[1]);
	if (!invocation_ingest(run))
		return STATUS_ERROR;
	ingest_prefetch(run->ingest, &options->operands);
	bool has_hosts = difference.hosts.count > 0;
	enum cpu cpu = has_hosts ? difference.hosts.items[0].cpu : cpu_parse(options->host.cpu);

	if (!invocation_matrix(run, options->operands.items[0], cpu, cpu != CPU_UNKNOWN, &old) ||
	    !invocation_matrix(run, options->operands.items[1], old.grids[0].cpu, true, &new) ||
	    !check_side(run, &old, &difference.hosts, &difference.old_results) ||
	    !check_side(run, &new, &difference.hosts, &difference.new_results))
		return STATUS_ERROR;
	difference_conclude(run->arena, &difference, !options->host.cpu && !options->load.platform);
	if (options->format == FORMAT_JSON)
		report_diff_json(&difference, &run->out);
	else if (options->format == FORMAT_MARKDOWN)
		report_diff_markdown(&difference, options->verbose, &run->out);
	else
		report_diff_table(&page, &difference);
	if (difference.outcome == CHANGE_UNCERTAIN)
		return STATUS_UNKNOWN;
	return difference.outcome == CHANGE_LOST ? STATUS_FAIL : STATUS_PASS;
}

const struct command command_diff = {
	.name = "diff",
	.operands = "OLD NEW",
	.fewest_operands = 2,
	.most_operands = 2,
	.summary = "Which GPUs and drivers were lost or gained?",
	.description = "Compares two images on every GPU generation and driver branch, and names the files behind each "
		       "change. Exits 1 if support was lost.\n"
		       "If there are hosts, from flags or from the policy, it also shows the findings that are new or "
		       "fixed on them, and only a loss on one of them exits 1. Either "
		       "image may be a saved inventory.",
	.examples =
		{
			{"Does this pull request drop a GPU?", "cudafit diff app:main app:pr-42"},
			{"Does it drop one of ours?", "cudafit diff released.json app:pr-42 --gpu T4 --driver 535"},
		},
	.options = TAKES_HOSTS | TAKES(ONLY) | TAKES_LOADER | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON) | WRITES(MARKDOWN),
	.run = run_diff,
};
