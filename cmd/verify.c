#include "command.h"
#include "report/verification.h"

static enum status verify_with(struct invocation *run, const struct probe *probe, struct tester *tester)
{
	static const enum status statuses[] = {
		[AGREEMENT_FULL] = STATUS_PASS, [AGREEMENT_UNKNOWN] = STATUS_UNKNOWN, [AGREEMENT_NONE] = STATUS_FAIL};
	/* Device code does not depend on the CPU, so an image for another one can be verified too. */
	const struct inventory *inventory = invocation_load(run, run->options.operands.items[0], CPU_UNKNOWN);
	struct verify_job job = {run->facts, probe, tester, run->ingest, inventory, run->options.all};
	struct page page = invocation_page(run);
	struct verification result;

	if (!inventory || !verify_image(run->arena, &job, &result, &run->error))
		return STATUS_ERROR;
	progress_clear();
	if (run->options.format == FORMAT_JSON)
		report_verification_json(run->arena, &inventory->image, &result, &run->out);
	else
		report_verification(&page, run->facts, &inventory->image, &result);
	return statuses[verification_agreement(&result)];
}

static enum status run_verify(struct invocation *run)
{
	struct probe *probe = arena_object(run->arena, struct probe);

	if (string_equal(run->options.operands.items[0], "-")) {
		error_format(&run->error, ERROR_USAGE,
			     "verify reads the image twice, so it cannot come from standard input");
		return STATUS_ERROR;
	}
	if (!probe_driver(probe, &run->error))
		return STATUS_ERROR;
	if (probe->problem.kind != ERROR_NONE) {
		error_format(&run->error, probe->problem.kind, "verify needs a working GPU: %s",
			     probe->problem.message);
		return STATUS_ERROR;
	}
	struct tester *tester = tester_new(&run->error);
	enum status status = tester ? verify_with(run, probe, tester) : STATUS_ERROR;

	tester_free(tester);
	return status;
}

const struct command command_verify = {
	.name = "verify",
	.operands = "IMAGE",
	.fewest_operands = 1,
	.most_operands = 1,
	.summary = "Does this machine's real driver agree with the prediction?",
	.description =
		"Loads the image's device code on this machine's first GPU (CUDA_VISIBLE_DEVICES chooses it), and "
		"compares each answer with what cudafit predicts. Exits 1 if they differ.\n"
		"This hands bytes from the image to the NVIDIA driver, so use it only on images that you would "
		"trust with your GPU. No kernel is launched and none of the image's programs or libraries runs. "
		"The driver is in a child process, and a crash there is reported as a result.",
	.examples =
		{
			{"One module for each set of targets in each file", "cudafit verify app:latest"},
			{"Every module of an environment", "cudafit verify .venv --all"},
		},
	.options = TAKES(ALL) | TAKES_LOADER,
	.formats = WRITES(TABLE) | WRITES(JSON),
	.run = run_verify,
};
