/* The exit status that follows from verdicts. */
#pragma once

#include "command.h"

/* For one image's results, under --fail-on, --require and --baseline. With no results, nothing is known. */
enum status results_status(const struct options *options, const struct result *results, size_t count);
/* An error outweighs a failure, which outweighs unknown, which outweighs a pass. */
enum status status_graver(enum status left, enum status right);
