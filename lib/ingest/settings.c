#include "ingest/settings.h"

#include <string.h>
#include <sys/param.h>

#include "base/limits.h"
#include "ingest/workers.h"
#include "registry/user_settings.h"
#include "scan/scan.h"

enum {
	MOST_DIGITS = 8
};

/* Leaves `value` alone if the variable is unset or empty. */
static bool read_number(const char *name, const char *unit, uint64_t *value, struct error *error)
{
	const char *text = env_variable(name);

	if (!text)
		return true;
	size_t digits = strspn(text, "0123456789");

	*value = strtoull(text, NULL, 10);
	return (!text[digits] && digits <= MOST_DIGITS && *value) ||
	       error_set(error, ERROR_USAGE, "%s must be a whole number of %s above zero, not \"%s\"", name, unit,
			 text);
}

bool load_settings_read(struct arena *arena, const struct ingest_options *options, struct load_settings *settings,
			struct error *error)
{
	uint64_t timeout = LIMIT_STALL_SECONDS, unpacked = LIMIT_EXPANSION_MIB, cache = LIMIT_CACHE_MIB;
	unsigned jobs = options->jobs ? options->jobs : cpus_granted();

	if (!read_number("CUDAFIT_TIMEOUT", "seconds", &timeout, error) ||
	    !read_number("CUDAFIT_MAX_UNPACKED_MIB", "MiB", &unpacked, error) ||
	    !read_number("CUDAFIT_CACHE_MIB", "MiB", &cache, error))
		return false;
	settings->options = *options;
	settings->options.jobs = MIN(jobs, options->jobs ? LIMIT_JOBS : LIMIT_DEFAULT_JOBS);
	settings->cache_limit = cache << 20;
	settings->source = (struct source_options){.authfile = arena_string(arena, options->authfile),
						   .plain_http = options->plain_http,
						   .timeout_seconds = (unsigned)timeout,
						   .allowance = unpacked << 20,
						   .recognises = scan_recognises};
	return !options->platform || platform_parse(arena, options->platform, &settings->platform, error);
}
