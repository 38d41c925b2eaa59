#include "report/report.h"

void report_write(const struct report *report, enum format format, struct text *out)
{
	static void (*const writers[FORMAT_COUNT])(const struct report *, struct text *) = {
		[FORMAT_TABLE] = report_table, [FORMAT_JSON] = report_json,         [FORMAT_SARIF] = report_sarif,
		[FORMAT_JUNIT] = report_junit, [FORMAT_MARKDOWN] = report_markdown,
	};

	writers[format](report, out);
}

static const char *count_findings(struct arena *arena, const struct result *result, enum severity severity,
				  const char *noun)
{
	size_t count = 0;

	vec_each(finding, &result->findings)
		count += finding->severity == severity;
	return report_count(arena, count, noun);
}

static const char *conclude_one(struct arena *arena, const struct result *result)
{
	switch (result->verdict) {
	case VERDICT_PASS:
		return "Expected to run.";
	case VERDICT_WARN:
		return arena_printf(arena, "Expected to run, with %s.",
				    count_findings(arena, result, SEVERITY_WARN, "warning"));
	case VERDICT_UNKNOWN:
		return "Cannot tell whether it will run.";
	case VERDICT_FAIL:
		return arena_printf(arena, "%s: %s.",
				    result_fails_by_policy(result) ? "Fails the policy" : "Will not run",
				    count_findings(arena, result, SEVERITY_FAIL, "failure"));
	case VERDICT_ERROR:
		break;
	}
	return "Could not be read.";
}

static const char *conclude_several(struct arena *arena, const struct report *report, const struct result *results)
{
	size_t count = report->hosts->count, tally[VERDICT_ERROR + 1] = {0}, by_policy = 0;
	auto_text struct text line = {0};

	for (size_t i = 0; i < count; i++)
		*(result_fails_by_policy(&results[i]) ? &by_policy : &tally[results[i].verdict]) += 1;
	size_t running = tally[VERDICT_PASS] + tally[VERDICT_WARN];

	if (tally[VERDICT_ERROR] == count)
		return conclude_one(arena, results);
	if (tally[VERDICT_FAIL] == count)
		return count == 2 ? "Will not run on either host."
				  : arena_printf(arena, "Will not run on any of the %zu hosts.", count);
	if (by_policy == count)
		return "Fails the policy on every host.";
	if (running == count)
		text_printf(&line, "Expected to run on %s hosts",
			    count == 2 ? "both" : arena_printf(arena, "all %zu", count));
	else
		text_printf(&line, "Expected to run on %zu of %zu hosts", running, count);
	if (tally[VERDICT_WARN])
		text_printf(&line, ", with warnings on %zu", tally[VERDICT_WARN]);
	if (tally[VERDICT_FAIL])
		text_printf(&line, "; will not run on %zu", tally[VERDICT_FAIL]);
	if (by_policy)
		text_printf(&line, "; fails the policy on %zu", by_policy);
	if (tally[VERDICT_UNKNOWN] + tally[VERDICT_ERROR])
		text_printf(&line, "; cannot tell for %zu", tally[VERDICT_UNKNOWN] + tally[VERDICT_ERROR]);
	if (report->require_any && running && running < count)
		text_add(&line, ". One host is enough (--require any)");
	return arena_printf(arena, "%s.", text_string(&line));
}

const char *report_conclusion(struct arena *arena, const struct report *report, const struct result *results)
{
	const char *line =
		report->hosts->count == 1 ? conclude_one(arena, results) : conclude_several(arena, report, results);
	size_t files = 0;
	bool layers_read = false;

	for (const struct result *result = results; result < results + report->hosts->count; result++) {
		files = result->cuda_files > files ? result->cuda_files : files;
		layers_read |= result->image && !result->image->metadata_only;
	}
	if (layers_read)
		return arena_printf(arena, "%s %s read.", line, report_count(arena, files, "CUDA file"));
	return results->image ? arena_printf(arena, "%s No layer was read.", line) : line;
}

const char *format_name(enum format format)
{
	static const char *const names[FORMAT_COUNT] = {
		[FORMAT_TABLE] = "table", [FORMAT_JSON] = "json",         [FORMAT_SARIF] = "sarif",
		[FORMAT_JUNIT] = "junit", [FORMAT_MARKDOWN] = "markdown", [FORMAT_K8S] = "k8s",
		[FORMAT_YAML] = "yaml",
	};

	return names[format];
}
