/* The report of `check`, in each of its formats. */
#pragma once

#include "report/format.h"
#include "report/ignores.h"
#include "report/names.h"

struct report {
	const struct hosts *hosts;
	struct results results; /* for each image in turn, one for each host */
	struct stale_ignores stale;
	enum verdict fail_on;
	bool require_any, verbose, colour;
	const char *sarif_file; /* the repository's file that SARIF results point at */
};

void report_write(const struct report *report, enum format format, struct text *out);
void report_table(const struct report *report, struct text *out);
void report_json(const struct report *report, struct text *out);
void report_sarif(const struct report *report, struct text *out);
void report_junit(const struct report *report, struct text *out);
void report_markdown(const struct report *report, struct text *out);

/* One line that sums up an image's results; not yet escaped. */
const char *report_conclusion(struct arena *arena, const struct report *report, const struct result *results);
