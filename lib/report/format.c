#include "report/format.h"

const char *format_name(enum format format)
{
	static const char *const names[FORMAT_COUNT] = {
		[FORMAT_TABLE] = "table", [FORMAT_JSON] = "json",         [FORMAT_SARIF] = "sarif",
		[FORMAT_JUNIT] = "junit", [FORMAT_MARKDOWN] = "markdown", [FORMAT_K8S] = "k8s",
		[FORMAT_YAML] = "yaml",
	};

	return names[format];
}
