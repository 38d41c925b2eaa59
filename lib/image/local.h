/* References that are paths. */
#pragma once

#include "image/source.h"

/* True if a reference with no prefix stands for a path rather than an image's name. */
bool reference_is_local(const char *reference);
/* `text` is PATH or PATH:SELECTOR. */
struct source *source_of_path(enum transport transport, const char *text, const struct source_options *options,
			      struct error *error);
