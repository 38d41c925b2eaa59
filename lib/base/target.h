/* What code is compiled for: a CPU, and a GPU target such as sm_90a. */
#pragma once

#include "base/memory.h"

enum cpu {
	CPU_UNKNOWN,
	CPU_AMD64,
	CPU_ARM64,
	CPU_PPC64LE,
	CPU_OTHER,
};

/* The OCI spelling: "amd64". */
const char *cpu_name(enum cpu cpu);
/* Takes OCI and uname spellings in any case. CPU_OTHER for the rest; CPU_UNKNOWN for NULL or "". */
enum cpu cpu_parse(const char *name);
enum cpu cpu_of_elf_machine(uint16_t machine);
enum cpu cpu_of_this_machine(void);
/* "x86_64-linux-gnu"; NULL if we know none. */
const char *cpu_triplet(enum cpu cpu);

enum target_suffix {
	SUFFIX_NONE,
	SUFFIX_EXACT,  /* sm_90a: that GPU alone */
	SUFFIX_FAMILY, /* sm_100f: that GPU's family */
};

struct target {
	unsigned sm; /* 86 is compute capability 8.6 */
	enum target_suffix suffix;
};

static inline unsigned sm_generation(unsigned sm)
{
	return sm / 10;
}

static inline unsigned sm_minor(unsigned sm)
{
	return sm % 10;
}

/* "", "a" or "f". */
const char *target_suffix_name(enum target_suffix suffix);
/* Reads "90a" and returns where it ends, or NULL. */
const char *target_read(const char *string, struct target *target);
int target_compare(struct target left, struct target right);
