/* Platforms as images state them and as users ask for them. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/target.h"

/* A NULL field is not stated, and matches anything. */
struct platform {
	const char *os, *architecture, *variant;
};

/* "os/arch[/variant]" or "arch". */
bool platform_parse(struct arena *arena, const char *text, struct platform *platform, struct error *error);
/* Linux on that CPU, or on any for CPU_UNKNOWN. */
struct platform platform_of_cpu(enum cpu cpu);
const char *platform_name(struct arena *arena, const struct platform *platform);
/* 0 if it does not serve. Among those that do, this machine's CPU and then the baseline variant rank higher. */
unsigned platform_rank(const struct platform *offered, const struct platform *wanted);
