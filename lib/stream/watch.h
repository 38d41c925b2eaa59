/* What all the streams of one image share across threads: progress, the budget for unpacking, and a way to stop. */
#pragma once

#include <stdatomic.h>

#include "base/error.h"

/* A blocked read looks at `stopped` this often. */
enum {
	WATCH_POLL_MILLISECONDS = 100
};

struct watch {
	_Atomic uint64_t stored;   /* bytes read from files and servers */
	_Atomic uint64_t expanded; /* bytes made from them */
	uint64_t allowance;        /* see LIMIT_EXPANSION_MIB */
	atomic_bool stopped;
};

/* Starts the counts afresh. */
void watch_reset(struct watch *watch, uint64_t allowance);
/* Fails once the watch is stopped. */
bool watch_running(const struct watch *watch, struct error *error);
/* True if this failure is only that. */
bool watch_caused(const struct error *error);
/* Counts bytes that were unpacked. Fails past the budget, or once stopped. */
bool watch_expand(struct watch *watch, uint64_t size, struct error *error);
