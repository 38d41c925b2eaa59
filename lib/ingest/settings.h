/* The loader's options and environment variables, checked and with their defaults filled in. */
#pragma once

#include "image/source.h"
#include "ingest/ingest.h"

struct load_settings {
	struct ingest_options options; /* `jobs` is never 0 */
	struct source_options source;
	struct platform platform; /* if `options.platform` is set */
	uint64_t cache_limit;
};

bool load_settings_read(struct arena *arena, const struct ingest_options *options, struct load_settings *settings,
			struct error *error);
