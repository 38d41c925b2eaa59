/* One image tried on one host, under the launch modes that apply. */
#pragma once

#include "check/severity.h"

/* What stays the same from host to host. */
struct bench {
	struct arena *arena;
	const struct policy *policy;
	const struct stack *stack;
	const struct unit *only;
	struct map links; /* by environment */
};

struct attempt {
	struct start start;
	struct scene scene;
	struct weighing weighing;
};

/* One attempt; or two, legacy and cdi, where the launch mode is not given and makes a difference. */
struct trial {
	struct attempt *attempts[2];
	size_t count;
};

struct trial trial_run(struct bench *bench, const struct host *host, struct arena *arena);
/* The rules that fail under any of its launch modes. */
uint64_t trial_failing(const struct trial *trial);
/* Whether the code would run on the host's own driver, if the runtime let it start. */
bool trial_code_runs(struct bench *bench, const struct attempt *attempt);
