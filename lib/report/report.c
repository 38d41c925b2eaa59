#include "report/report.h"

void report_write(const struct report *report, enum format format, struct text *out)
{
	static void (*const writers[FORMAT_COUNT])(const struct report *, struct text *) = {
		[FORMAT_TABLE] = report_table, [FORMAT_JSON] = report_json,         [FORMAT_SARIF] = report_sarif,
		[FORMAT_JUNIT] = report_junit, [FORMAT_MARKDOWN] = report_markdown,
	};

	writers[format](report, out);
}
