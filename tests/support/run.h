/*
 * Runs the program in $CUDAFIT_PROGRAM, through the emulator in $CUDAFIT_RUN if that is set. It sees none of the user's
 * files, credentials or daemons. A crash or a sanitizer's report ends the test.
 */
#pragma once

#include "support/bytes.h"

/* A list that ends in NULL. */
#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct run_setup {
	const char *const *arguments;
	const char *const *environment; /* NAME=VALUE, over the defaults; may be NULL */
	struct bytes input;             /* sent through a pipe */
	const char *home;               /* new and empty if left out; holds the cache, so share one to keep that */
	const char *folder;             /* the working folder; new and empty if left out */
	const char *program;            /* another program to run in the same way, found through PATH */
};

struct run {
	const char *command; /* for messages */
	int status;
	const char *out, *err;
};

const struct run *run_from_setup(const struct run_setup *setup);

/* cudafit("gpus", "H100") */
#define cudafit(...) run_from_setup(&(struct run_setup){STRINGS(__VA_ARGS__)})
/* cudafit_with(STRINGS("host", "-"), .input = bytes_of(pasted)) */
#define cudafit_with(...) run_from_setup(&(struct run_setup){__VA_ARGS__})
/* run_tool("readelf", "-a", path) */
#define run_tool(name, ...) run_from_setup(&(struct run_setup){STRINGS(__VA_ARGS__), .program = (name)})

/* The command, its status and all of its output, on standard error. */
void run_print(const struct run *run);
