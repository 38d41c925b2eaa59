#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "check_hosts.h"
#include "report/commands.h"

/* The file that the operand names, "-" for standard input, or NULL. A number or a rule's name is never a file. */
static const char *log_named(const struct strings *operands)
{
	const char *typed = operands->count ? operands->items[0] : "-";
	struct stat status;
	enum rule rule;

	if (!typed[strspn(typed, "0123456789")] || rule_find(typed, &rule))
		return NULL;
	return string_equal(typed, "-") || (stat(typed, &status) == 0 && !S_ISDIR(status.st_mode)) ? typed : NULL;
}

static bool read_input(struct invocation *run, struct text *input)
{
	const struct strings *operands = &run->options.operands;
	const struct options *options = &run->options;
	const char *log = log_named(operands);

	if (!operands->count && isatty(STDIN_FILENO))
		return error_set(&run->error, ERROR_USAGE, "give an error, as in: cudafit explain 222");
	if (operands->count < 2 && (options->hosts.count || options->host.gpus.count))
		return error_set(
			&run->error, ERROR_USAGE,
			"a host needs an image: cudafit explain ERROR IMAGE, with - as ERROR for standard input");
	if (log)
		return file_read_text(log, LIMIT_LOG, input, &run->error);
	text_add(input, operands->items[0]);
	return true;
}

/* For an answer that does not depend on the host: a server with the image's CPU and the newest driver. */
static bool choose_stand_in(struct invocation *run, const char *reference, struct diagnosis *diagnosis)
{
	struct host_spec spec = run->options.host;
	const struct inventory *inventory = invocation_load(run, reference, cpu_parse(spec.cpu));

	if (!inventory)
		return false;
	spec.cpu = spec.cpu ?: cpu_name(matrix_cpu_of(inventory));
	spec.driver = "latest";
	vec_push(run->arena, &spec.gpus, "sm_90");
	diagnosis->hostless = true;
	return spec_resolve(run->arena, run->facts, &spec, &diagnosis->hosts, &run->error);
}

static bool choose_hosts(struct invocation *run, const char *reference, struct diagnosis *diagnosis)
{
	if (!invocation_hosts(run, false, &diagnosis->hosts))
		return false;
	if (diagnosis->hosts.count || invocation_hosts(run, true, &diagnosis->hosts))
		return true;
	if (diagnosis_needs_host(diagnosis))
		return false;
	run->error = (struct error){0};
	return choose_stand_in(run, reference, diagnosis);
}

static bool judge_image(struct invocation *run, const char *reference, struct diagnosis *diagnosis)
{
	if (!choose_hosts(run, reference, diagnosis) || !invocation_ingest(run))
		return false;
	/* What the policy ignores or turns off still causes its error. */
	run->policy.rules.count = run->policy.ignores.count = 0;
	check_hosts(run, &(struct check_job){.reference = reference, .hosts = &diagnosis->hosts}, &diagnosis->results);
	if (!results_were_read(&diagnosis->results, &run->error))
		return false;
	const struct result *first = diagnosis->results.items;

	diagnosis_attribute(run->arena,
			    first->image->metadata_only ? NULL : invocation_load(run, reference, first->host->cpu),
			    diagnosis);
	return true;
}

static void print_not_known(const struct invocation *run)
{
	const struct strings *operands = &run->options.operands;
	const char *log = log_named(operands), *typed = log ?: operands->items[0];
	struct strings rules = rule_names(run->arena);
	const char *nearest = spelling_nearest(typed, rules.items, rules.count);

	if (log)
		print_message("found no known error in %s", string_equal(log, "-") ? "standard input" : log);
	else if (nearest)
		print_message("\"%s\" is not a known error or rule; did you mean %s?", typed, nearest);
	else
		print_message("\"%.200s\" is not a known error, a rule or a log file; to look for problems without an "
			      "error, use cudafit check",
			      typed);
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
	bool known =
		diagnosis_start(run->arena, run->facts, &explanations, text_string(&input), input.length, &diagnosis);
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
		if (explained->attribution == ATTRIBUTION_UNKNOWN || explained->attribution == ATTRIBUTION_NEEDS_HOST)
			status = STATUS_UNKNOWN;
	return status;
}

const struct command command_explain = {
	.name = "explain",
	.operands = "ERROR [IMAGE]",
	.most_operands = 2,
	.summary = "What does this error mean, and which file causes it?",
	.description = "ERROR is a CUDA error's number or name, a message from CUDA, a framework, the loader or the "
		       "container runtime, a rule's name, a log file, or - for a log on standard input.\n"
		       "Without an image, it lists the causes, the most likely first. With an image, it shows the "
		       "findings that produce the error. It asks for a host only if the answer depends on one. Exits 1 "
		       "if the error is not known.",
	.examples =
		{
			{"By number", "cudafit explain 222"},
			{"Which file is it?",
			 "cudafit explain \"no kernel image is available\" app:latest --gpu H100 --driver 550"},
			{"From a log, on this machine's GPU",
			 "docker logs trainer 2>&1 | cudafit explain - app:latest"},
			{"From a log file", "cudafit explain train.log app:latest"},
			{"A rule", "cudafit explain minor-version-compat"},
		},
	.options = TAKES_HOSTS | TAKES(ONLY) | TAKES_LOADER | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON),
	.run = run_explain,
};
