#include "check_hosts.h"

/* Judges the hosts that have this CPU. */
static void check_hosts_of_cpu(struct invocation *run, const struct check_job *job, enum cpu cpu,
			       struct result *results)
{
	struct result failed = {.reference = job->reference, .verdict = VERDICT_ERROR, .execution = EXECUTION_NONE};
	const struct inventory *loaded =
		(job->peek ? ingest_peek : ingest_image)(run->ingest, job->reference, cpu, &failed.error);
	struct inventory renamed;
	struct judge *judge = NULL;

	progress_clear();
	if (loaded && job->name) {
		renamed = *loaded;
		renamed.image.reference = failed.reference = job->name;
		loaded = &renamed;
	}
	if (loaded)
		judge = invocation_judge(run, loaded, &failed.error);
	if (!judge)
		error_name_image(&failed.error, failed.reference);
	for (size_t i = 0; i < job->hosts->count; i++) {
		const struct host *host = &job->hosts->items[i];

		if (host->cpu != cpu)
			continue;
		results[i] = judge ? judge_host(judge, host, run->arena) : failed;
		results[i].reference = failed.reference;
		results[i].host = host;
	}
	judge_free(judge);
}

void check_hosts(struct invocation *run, const struct check_job *job, struct results *results)
{
	size_t first = results->count;

	for (size_t i = 0; i < job->hosts->count; i++)
		vec_push(run->arena, results, (struct result){0});
	for (size_t i = 0; i < job->hosts->count; i++)
		if (!results->items[first + i].host)
			check_hosts_of_cpu(run, job, job->hosts->items[i].cpu, results->items + first);
}

enum status status_graver(enum status left, enum status right)
{
	static const int weights[] = {[STATUS_PASS] = 0, [STATUS_UNKNOWN] = 1, [STATUS_FAIL] = 2, [STATUS_ERROR] = 3};

	return weights[left] >= weights[right] ? left : right;
}

static enum status status_of(enum verdict verdict, enum verdict fail_on)
{
	if (verdict == VERDICT_ERROR)
		return STATUS_ERROR;
	if (fail_on == VERDICT_ERROR)
		return STATUS_PASS;
	if (verdict == VERDICT_UNKNOWN)
		return STATUS_UNKNOWN;
	return verdict >= fail_on ? STATUS_FAIL : STATUS_PASS;
}

enum status results_status(const struct options *options, const struct result *results, size_t count)
{
	enum status worst = STATUS_PASS, best = STATUS_ERROR;

	for (size_t i = 0; i < count; i++) {
		enum status status = status_of(results[i].verdict, options->fail_on);

		worst = status_graver(worst, status);
		best = status_graver(best, status) == best ? status : best;
	}
	return options->require_any && worst != STATUS_ERROR ? best : worst;
}

bool results_were_read(const struct results *results, struct error *error)
{
	vec_each(result, results) {
		if (result->verdict == VERDICT_ERROR) {
			*error = result->error;
			return false;
		}
	}
	return true;
}
