/* A machine with the stand-in driver of tests/fake-driver, and system files of its own. */
#pragma once

#include "support/run.h"

/* The first five are the stand-in's settings, which its source describes. */
struct fake_machine {
	const char *gpus, *driver, *cuda, *init, *answers;
	const char *library;  /* libcuda's real path in a new folder; "lib/libcuda.so.1.1" if left out */
	bool no_driver;       /* libcuda and NVML are empty files, which also hide any real ones */
	const char *root;     /* holds /proc and /etc; empty if left out */
	const char *variable; /* one more NAME=VALUE */
};

const struct run *run_on_machine(const struct fake_machine *machine, const char *const *arguments);
#define cudafit_on(machine, ...) run_on_machine(machine, STRINGS(__VA_ARGS__))
