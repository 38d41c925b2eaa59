#include "base/file.h"
#include "base/limits.h"
#include "check_hosts.h"
#include "report/report.h"

/* A line of --images-from, without its comment and the quotes that it may have been pasted with. */
static const char *listed_image(struct arena *arena, const char *line)
{
	char *name = string_trim(arena_string(arena, line));
	char *comment = name[0] == '#' ? name : strstr(name, " #");

	if (comment)
		*comment = 0;
	size_t length = strlen(string_trim(name));

	if (length >= 2 && strchr("\"'", name[0]) && name[length - 1] == name[0])
		return arena_bytes(arena, name + 1, length - 2);
	return name;
}

static bool read_image_list(struct invocation *run, const char *path, struct strings *images)
{
	auto_text struct text list = {0};
	size_t before = images->count;

	if (!file_read_text(path, LIMIT_IMAGE_LIST, &list, &run->error))
		return false;
	if (strlen(text_string(&list)) != list.length)
		return error_set(&run->error, ERROR_USAGE, "%s holds NUL bytes; save it as UTF-8 text", path);
	struct strings lines = strings_split(run->arena, text_string(&list), "\r\n");

	vec_each(line, &lines) {
		const char *image = listed_image(run->arena, *line);

		if (*image)
			vec_push(run->arena, images, image);
	}
	return images->count > before || error_set(&run->error, ERROR_USAGE, "%s lists no image", path);
}

/* Each once, and only this shard's. */
static bool choose_images(struct invocation *run, struct strings *chosen)
{
	const struct options *options = &run->options;
	struct strings all = options->operands;
	struct map seen = {0};

	if (options->images_from && !read_image_list(run, options->images_from, &all))
		return false;
	if (!all.count)
		return error_set(&run->error, ERROR_USAGE,
				 "name an image, as in: cudafit check IMAGE --gpu H100 --driver 580");
	vec_each(image, &all)
		if (map_mark(run->arena, &seen, *image) &&
		    (!options->shards || (seen.count - 1) % options->shards == options->shard))
			vec_push(run->arena, chosen, *image);
	return true;
}

/* One that cannot be written does not keep the others from being. */
static bool write_report_files(const struct options *options, struct report report)
{
	bool written = true;

	report.colour = false;
	vec_each(file, &options->reports) {
		auto_text struct text out = {0};
		struct error error = {0};

		report_write(&report, file->format, &out);
		if (!file_replace(file->path, text_string(&out), out.length, &error)) {
			print_message("%s", error.message);
			written = false;
		}
	}
	return written;
}

/* Returns how many results are errors. */
static size_t print_errors(struct arena *arena, const struct result *results, size_t count)
{
	struct map seen = {0};
	size_t errors = 0;

	for (const struct result *result = results; result < results + count; result++) {
		if (result->verdict != VERDICT_ERROR)
			continue;
		errors++;
		if (map_mark(arena, &seen, arena_string(arena, result->error.message)))
			print_message("%s", result->error.message);
	}
	return errors;
}

static enum status run_check(struct invocation *run)
{
	const struct options *options = &run->options;
	struct hosts hosts = {0};
	struct strings images = {0};
	struct report report = {
		.hosts = &hosts,
		.fail_on = options->fail_on,
		.require_any = options->require_any,
		.verbose = options->verbose,
		.colour = run->colour,
		.sarif_file = options->sarif_file ? options->sarif_file : "Dockerfile",
	};
	enum status status = STATUS_PASS;
	size_t errors = 0;

	if (!choose_images(run, &images) || !invocation_hosts(run, true, &hosts) || !invocation_ingest(run))
		return STATUS_ERROR;
	vec_each(image, &images) {
		check_hosts(run, &(struct check_job){.reference = *image, .hosts = &hosts}, &report.results);
		ingest_release(run->ingest);
		const struct result *results = report.results.items + report.results.count - hosts.count;

		errors += print_errors(run->arena, results, hosts.count);
		status = status_graver(status, results_status(options, results, hosts.count));
	}
	report.stale = ignores_find_stale(run->arena, &run->policy, &report.results);
	bool said_already = images.count == 1 && errors == hosts.count && options->format == FORMAT_TABLE;

	if (!said_already || options->output)
		report_write(&report, options->format, &run->out);
	return write_report_files(options, report) ? status : STATUS_ERROR;
}

const struct command command_check = {
	.name = "check",
	.operands = "IMAGE...",
	.most_operands = SIZE_MAX,
	.summary = "Will the image run on these hosts?",
	.description = "Says whether each image will run on each host. If not, it names the file, the error that you "
		       "would see, "
		       "and a fix. Exits 1 if an image will not run.\n"
		       "The hosts are those named by --host, else the one that --gpu describes, else all of the "
		       "policy's, else "
		       "this machine. The policy is .cudafit.yaml in the working folder. Host flags override its keys.",
	.examples =
		{
			{"Before pulling an image",
			 "cudafit check nvcr.io/nvidia/pytorch:25.10-py3 --gpu A100 --driver 535.183.01"},
			{"For a Jetson", "cudafit check robot.tar --gpu \"Jetson AGX Orin\" --jetpack 6.2"},
			{"In CI, on the hosts of .cudafit.yaml",
			 "cudafit check app:latest --report sarif=cudafit.sarif --report junit=cudafit.xml"},
			{"As a step of the build itself", "cudafit check dir:/ --gpu H100 --driver 580"},
		},
	.options = TAKES_HOSTS | TAKES_LOADER | TAKES(QUICK) | TAKES(ONLY) | TAKES(FAIL_ON) | TAKES(REQUIRE) |
		   TAKES(IMAGES_FROM) | TAKES(SHARD) | TAKES(REPORT) | TAKES(SARIF_FILE) | TAKES(VERBOSE),
	.formats = WRITES(TABLE) | WRITES(JSON) | WRITES(SARIF) | WRITES(JUNIT) | WRITES(MARKDOWN),
	.run = run_check,
};
