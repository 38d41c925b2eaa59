#include "base/target.h"

#include <ctype.h>
#include <elf.h>
#include <strings.h>
#include <sys/utsname.h>

static const struct cpu_row {
	enum cpu cpu;
	uint16_t machine;
	const char *names[3];
	const char *triplet;
} cpus[] = {
	{CPU_AMD64, EM_X86_64, {"amd64", "x86_64", "x86-64"}, "x86_64-linux-gnu"},
	{CPU_ARM64, EM_AARCH64, {"arm64", "aarch64", "sbsa"}, "aarch64-linux-gnu"},
	{CPU_PPC64LE, EM_PPC64, {"ppc64le", "ppc64el", "powerpc64le"}, "powerpc64le-linux-gnu"},
};

const char *cpu_name(enum cpu cpu)
{
	array_each(row, cpus)
		if (row->cpu == cpu)
			return row->names[0];
	return cpu == CPU_UNKNOWN ? "unknown" : "other";
}

enum cpu cpu_parse(const char *name)
{
	if (!name || !*name)
		return CPU_UNKNOWN;
	array_each(row, cpus)
		array_each(spelling, row->names)
			if (strcasecmp(*spelling, name) == 0)
				return row->cpu;
	return CPU_OTHER;
}

enum cpu cpu_of_elf_machine(uint16_t machine)
{
	array_each(row, cpus)
		if (row->machine == machine)
			return row->cpu;
	return CPU_OTHER;
}

enum cpu cpu_of_this_machine(void)
{
	struct utsname names;

	return uname(&names) == 0 ? cpu_parse(names.machine) : CPU_UNKNOWN;
}

const char *cpu_triplet(enum cpu cpu)
{
	array_each(row, cpus)
		if (row->cpu == cpu)
			return row->triplet;
	return NULL;
}

const char *target_suffix_name(enum target_suffix suffix)
{
	static const char *const names[] = {[SUFFIX_NONE] = "", [SUFFIX_EXACT] = "a", [SUFFIX_FAMILY] = "f"};

	return names[suffix];
}

const char *target_read(const char *string, struct target *target)
{
	size_t digits = 0;

	*target = (struct target){0};
	for (; isdigit((unsigned char)string[digits]) && digits < 5; digits++)
		target->sm = target->sm * 10 + (unsigned)(string[digits] - '0');
	if (digits < 2 || digits > 4)
		return NULL;
	string += digits;
	if (*string != 'a' && *string != 'f')
		return string;
	target->suffix = *string == 'a' ? SUFFIX_EXACT : SUFFIX_FAMILY;
	return string + 1;
}

int target_compare(struct target left, struct target right)
{
	if (left.sm != right.sm)
		return left.sm < right.sm ? -1 : 1;
	return (int)left.suffix - (int)right.suffix;
}
