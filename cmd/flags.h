/* Every flag, in one table. Parsing and --help read it; the manual page and completion come from --help. */
#pragma once

#include "command.h"

/* One use of a flag. */
struct setting {
	struct arena *arena;
	const struct command *command;
	struct options *options;
	void *field;
	const char *value;
};

struct flag {
	const char *name;
	const char *value; /* its placeholder; NULL for a switch */
	bool (*set)(const struct setting *setting, struct error *error);
	size_t field;
	const char *help;
};

extern const struct flag flags[OPTION_COUNT];

bool flag_is_taken(const struct command *command, const struct flag *option);
bool flag_repeats(const struct flag *option);
/* The formats that a command writes. */
const char *flag_formats(struct arena *arena, const struct command *command, const char *separator);
