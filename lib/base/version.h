/* Dotted version numbers: drivers, toolkits, PTX ISAs, L4T releases. */
#pragma once

#include "base/memory.h"

enum { VERSION_FIELDS = 4 };

/* A zeroed version is "not known", and compares below every other. */
struct version {
	uint32_t field[VERSION_FIELDS];
	uint8_t digits[VERSION_FIELDS]; /* as written, so that 535.104.05 prints the same */
	uint8_t count;
};

struct version_text {
	char text[48];
};

struct version version_of(uint32_t major, uint32_t minor);
/* The whole string must be digits and dots. */
bool version_parse(const char *string, struct version *version);
/* The version that a string starts with ("2.11.0+cu130"); not known if there is none. NULL is allowed. */
struct version version_prefix(const char *string);
/* The first `count` fields. */
struct version version_cut(struct version version, uint8_t count);
bool version_known(struct version version);
/* Field by field; a missing field counts as zero. */
int version_compare(struct version left, struct version right);
/* From `from` on, and before `until` if that is known. */
bool version_within(struct version version, struct version from, struct version until);

struct version_text version_format(struct version version);
/* For a printf argument: the text lives to the end of the full expression. "unknown" if not known. */
#define version_string(version) (version_format(version).text)
