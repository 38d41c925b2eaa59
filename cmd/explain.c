#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "check_hosts.h"
#include "report/commands.h"

static bool read_input(struct invocation *run, struct text *input)
{
	const struct strings *operands = &run->options.operands;
	const struct options *options = &run->options;

	if (!operands->count && isatty(STDIN_FILENO))
		return error_set(&run->error, ERROR_USAGE, "give an error, as in: cudafit explain 222");
	if (operands->count < 2 && (options->hosts.count || options->host.gpus.count))
		return error_set(
			&run->error, ERROR_USAGE,
			"a host needs an image: cudafit explain ERROR IMAGE, with - as ERROR for standard input");
	if (!operands->count || string_equal(operands->items[0], "-"))
		return file_read_text("-", LIMIT_LOG, input, &run->error);
	text_add(input, operands->items[0]);
	return true;
}

static bool judge_image(struct invocation *run, const char *reference, struct diagnosis *diagnosis)
{
	if (!invocation_hosts(run, true, &diagnosis->hosts) || !invocation_ingest(run))
		return false;
	/* What the policy ignores or turns off still causes its error. */
	run->policy.rules.count = run->policy.ignores.count = 0;
	check_hosts(run, &(struct check_job){.reference = reference, .hosts = &diagnosis->hosts}, &diagnosis->results);
	if (!results_were_read(&diagnosis->results, &run->error))
		return false;
	diagnosis_attribute(run->arena, diagnosis);
	return true;
}

static void print_not_known(const struct invocation *run)
{
	const struct strings *operands = &run->options.operands;
	const char *typed = operands->count && !string_equal(operands->items[0], "-") ? operands->items[0] : NULL;
	struct strings rules = rule_names(run->arena);
	const char *nearest = typed ? spelling_nearest(typed, rules.items, rules.count) : NULL;

	if (!typed)
		print_message("found no known error in standard input");
	else if (access(typed, F_OK) == 0)
		print_message("\"%s\" is not a known error; to explain a log, use: cudafit explain - < FILE", typed);
	else if (nearest)
		print_message("\"%s\" is not a known error or rule; did you mean %s?", typed, nearest);
	else
		print_message("\"%.200s\" is not a known error or rule; cudafit check finds faults without one", typed);
}

static enum status run_explain(struct invocation *run)
{
	const struct strings *operands = &run->options.operands;
	struct page page = invocation_page(run);
	struct explanations explanations = {0};
	struct diagnosis diagnosis = {0};
	auto_text struct text input = {0};

	if (!read_input(run, &input) || !explanations_read(run->arena, run->facts, &explanations, &run->error))
		return STATUS_ERROR;
	bool known = diagnosis_start(run->arena, &explanations, text_string(&input), input.length, &diagnosis);
	enum status status = known ? STATUS_PASS : STATUS_FAIL;

	if (!known)
		print_not_known(run);
	else if (operands->count > 1 && !judge_image(run, operands->items[1], &diagnosis))
		return STATUS_ERROR;
	if (run->options.format == FORMAT_JSON)
		report_explain_json(&diagnosis, &run->out);
	else
		report_explain_table(&page, &diagnosis);
	vec_each(explained, &diagnosis.errors)
		if (explained->attribution == ATTRIBUTION_UNKNOWN)
			status = STATUS_UNKNOWN;
	return status;
}

const struct command command_explain = {
	.name = "explain",
	.operands = "ERROR [IMAGE]",
	.most_operands = 2,
	.summary = "What does this error mean, and which file causes it?",
	.description =
		"ERROR is a CUDA error's number or name, a message from CUDA, a framework, the loader or the "
		"container runtime, a rule's name, or - for a whole log on standard input.\n"
		"Alone, it lists the causes, the likeliest first. With an image and a host, it shows the findings "
		"that produce the error, or says that the image is not the cause. Exits 1 if the error is not "
		"known.",
	.examples =
		{
			{"By number", "cudafit explain 222"},
			{"Which file is it?",
			 "cudafit explain \"no kernel image is available\" app:latest --gpu H100 --driver 550"},
			{"From a log, on this machine's GPU",
			 "docker logs trainer 2>&1 | cudafit explain - app:latest"},
			{"A rule", "cudafit explain minor-version-compat"},
		},
	.options = TAKES_HOSTS | TAKES(ONLY) | TAKES_LOADER | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON),
	.run = run_explain,
};
