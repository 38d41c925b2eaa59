#include "report/report.h"

#include <string.h>

#include "base/escape.h"
#include "base/map.h"
#include "base/path.h"

enum {
	SHORT_DIGEST = 15 /* "sha256:" and eight digits */
};

static bool leaves_unused(const struct result *result, const struct ignore *ignore)
{
	return result->image && !result->image->metadata_only && !result->image->platform_missing &&
	       (!ignore->host || path_matches(ignore->host, result->host->name)) &&
	       (!ignore->image || path_matches(ignore->image, result->image->reference));
}

static bool is_unused(const struct results *results, const struct ignore *ignore)
{
	bool had_its_chance = false;

	vec_each(result, results) {
		vec_each(item, &result->ignored)
			if (item->ignore == ignore)
				return false;
		had_its_chance = had_its_chance || leaves_unused(result, ignore);
	}
	return had_its_chance;
}

void report_find_stale_ignores(struct arena *arena, const struct policy *policy, struct report *report)
{
	vec_each(ignore, &policy->ignores)
		if (ignore->expired || is_unused(&report->results, ignore))
			vec_push(arena, &report->stale, ignore);
}

const char *report_stale_ignore(struct arena *arena, const struct ignore *ignore)
{
	if (ignore->expired)
		return arena_printf(arena, "%s:%u: this ignore expired after %s and no longer applies (%s).",
				    ignore->file, ignore->line, ignore->until, ignore->reason);
	return arena_printf(arena, "%s:%u: this ignore is unused: it matched no finding (%s).", ignore->file,
			    ignore->line, ignore->reason);
}

void report_write(const struct report *report, enum format format, struct text *out)
{
	static void (*const writers[FORMAT_COUNT])(const struct report *, struct text *) = {
		[FORMAT_TABLE] = report_table, [FORMAT_JSON] = report_json,         [FORMAT_SARIF] = report_sarif,
		[FORMAT_JUNIT] = report_junit, [FORMAT_MARKDOWN] = report_markdown,
	};

	writers[format](report, out);
}

bool report_is_saved(const char *reference, const struct image *image)
{
	return image && image->reference && !string_equal(reference, image->reference);
}

const char *report_platform(struct arena *arena, const struct image *image)
{
	if (!image->architecture)
		return NULL;
	return arena_printf(arena, "%s/%s", image->os ? image->os : "linux", image->architecture);
}

const char *report_origin(struct arena *arena, const char *reference, const struct image *image)
{
	static const char *const origins[] = {
		[SOURCE_REGISTRY] = "from the registry",
		[SOURCE_DAEMON] = "from the local daemon",
		[SOURCE_LAYOUT] = "an OCI layout",
		[SOURCE_ARCHIVE] = "an image archive",
		[SOURCE_FOLDER] = "a folder",
		[SOURCE_TAR] = "a tar of files",
		[SOURCE_SIF] = "a SIF image",
		[SOURCE_SQUASHFS] = "a SquashFS image",
		[SOURCE_WHEEL] = "a wheel",
		[SOURCE_FILE] = "a single file",
	};
	const char *platform = report_platform(arena, image);
	struct strings parts = {0};

	if (image->digest)
		vec_push(arena, &parts, arena_printf(arena, "%.*s", SHORT_DIGEST, image->digest));
	if (platform)
		vec_push(arena, &parts, platform);
	if (report_is_saved(reference, image))
		vec_push(arena, &parts, arena_printf(arena, "a saved inventory of %s", image->reference));
	else
		vec_push(arena, &parts, origins[image->source]);
	return strings_join(arena, &parts, "  ");
}

const char *report_daemon_notice(struct arena *arena, const struct image *image)
{
	static const char *const prefixes[] = {"docker-daemon:", "docker:", "podman:"};
	const char *name = image->reference;

	if (image->source != SOURCE_DAEMON)
		return NULL;
	array_each(prefix, prefixes)
		if (string_starts(image->reference, *prefix))
			name = string_after(image->reference, *prefix);
	return arena_printf(arena, "This is the local daemon's copy. For the registry's, ask for %s",
			    escape_shell(arena, arena_printf(arena, "docker://%s", name)));
}

struct strings report_host_labels(struct arena *arena, const struct hosts *hosts)
{
	struct map names = {0}, shared = {0}, unnamed = {0}, taken = {0};
	struct strings labels = {0};

	vec_each(host, hosts) {
		if (!map_mark(arena, &names, host->name))
			map_mark(arena, &shared, host->name);
		if (string_equal(host->name, host->gpu.name))
			map_mark(arena, &unnamed, host->name);
	}
	vec_each(host, hosts) {
		const char *label = host->name;

		if (map_get(&unnamed, label))
			label = host->gpu.name;
		else if (map_get(&shared, label))
			label = arena_printf(arena, "%s/%s", label, host->gpu.name);
		if (!map_mark(arena, &taken, label))
			label = arena_printf(arena, "%s#%zu", label, labels.count + 1);
		vec_push(arena, &labels, label);
	}
	return labels;
}

const char *report_count(struct arena *arena, size_t count, const char *noun)
{
	return arena_printf(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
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
		layers_read |= result->image && !result->image->metadata_only && !result->image->platform_missing;
	}
	if (layers_read)
		return arena_printf(arena, "%s %s read.", line, report_count(arena, files, "CUDA file"));
	return results->image ? arena_printf(arena, "%s No layer was read.", line) : line;
}
