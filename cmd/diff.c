#include "charting.h"
#include "report/areas.h"
#include "survey.h"

static bool survey_both(struct invocation *run, struct difference *difference)
{
	for (size_t side = 0; side < 2; side++) {
		survey_image(run,
			     &(struct survey){.reference = difference->references[side], .hosts = &difference->hosts},
			     &difference->results[side]);
		if (!survey_was_read(&difference->results[side], &run->error))
			return false;
	}
	return true;
}

static enum status run_diff(struct invocation *run)
{
	const struct options *options = &run->options;
	struct page page = {run->arena, &run->out, run->colour, options->verbose};
	struct difference difference = {.references = {options->operands.items[0], options->operands.items[1]}};
	auto_chart struct chart old = {0};
	auto_chart struct chart new = {0};

	if (!invocation_hosts(run, false, &difference.hosts))
		return STATUS_ERROR;
	bool has_hosts = difference.hosts.count > 0;
	enum cpu cpu = has_hosts ? difference.hosts.items[0].cpu : cpu_parse(options->host.cpu);

	if (!chart_image(run, difference.references[0], cpu, cpu != CPU_UNKNOWN, &old) ||
	    !chart_image(run, difference.references[1], old.parts[0].grid.cpu, true, &new) ||
	    !survey_both(run, &difference))
		return STATUS_ERROR;
	difference.images[0] = old.image;
	difference.images[1] = new.image;
	difference.contents[0] = old.contents;
	difference.contents[1] = new.contents;
	difference.part_count = new.part_count;
	for (size_t i = 0; i < new.part_count; i++) {
		difference.parts[i].grid = new.parts[i].grid;
		difference.parts[i].changes = blame_changes(run->arena, &old.parts[i], &new.parts[i]);
	}
	difference_conclude(run->arena, &difference, !options->host.cpu && !options->load.platform);
	if (options->format == FORMAT_JSON)
		report_diff_json(&difference, &run->out);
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
		       "If there are hosts, from flags or from the policy, only a loss on one of them exits 1. Either "
		       "image may be a saved inventory.",
	.examples =
		{
			{"Does this pull request drop a GPU?", "cudafit diff app:main app:pr-42"},
			{"Does it drop one of ours?", "cudafit diff released.json app:pr-42 --gpu T4 --driver 535"},
		},
	.options = TAKES_HOSTS | TAKES(ONLY) | TAKES_LOADER | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON),
	.run = run_diff,
};
