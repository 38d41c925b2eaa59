/* The report of `check`, and the wording that its formats share. Text returned here is not yet escaped. */
#pragma once

#include "judge/result.h"
#include "report/format.h"

struct report {
	const struct hosts *hosts;
	struct results results;           /* for each image in turn, one for each host */
	VEC(const struct ignore *) stale; /* expired, or unused */
	enum verdict fail_on;
	bool require_any, verbose, colour;
	const char *sarif_file; /* the repository's file that SARIF results point at */
};

/* Fills in `stale`. An ignore meant for a host or image that was not judged in full is not unused. */
void report_find_stale_ignores(struct arena *arena, const struct policy *policy, struct report *report);

void report_write(const struct report *report, enum format format, struct text *out);
void report_table(const struct report *report, struct text *out);
void report_json(const struct report *report, struct text *out);
void report_sarif(const struct report *report, struct text *out);
void report_junit(const struct report *report, struct text *out);
void report_markdown(const struct report *report, struct text *out);

/* True if `reference` names a saved inventory that stands in for the image. */
bool report_is_saved(const char *reference, const struct image *image);
/* "linux/amd64", or NULL. */
const char *report_platform(struct arena *arena, const struct image *image);
/* "sha256:4be1c0a7  linux/amd64  from the registry" */
const char *report_origin(struct arena *arena, const char *reference, const struct image *image);
/* A sentence if a daemon's copy was read, else NULL. */
const char *report_daemon_notice(struct arena *arena, const struct image *image);
/* A short name for each host, no two alike. */
struct strings report_host_labels(struct arena *arena, const struct hosts *hosts);
/* "1 file", "2 files" */
const char *report_count(struct arena *arena, size_t count, const char *noun);
/* One line that sums up an image's results. */
const char *report_conclusion(struct arena *arena, const struct report *report, const struct result *results);
const char *report_stale_ignore(struct arena *arena, const struct ignore *ignore);
