/* Reads the plain parts of the shell scripts in which Apptainer and enroot keep a config. Nothing is run. */
#pragma once

#include "base/map.h"
#include "base/vec.h"

/* Variables, in the order in which they were first set. A zeroed shell has none. */
struct shell {
	struct arena *arena;
	struct strings names;
	struct map values;
	size_t expanded; /* bytes so far; past LIMIT_SETTINGS_SIZE nothing more is set */
};

void shell_set(struct shell *shell, const char *name, const char *value);
/* Applies the assignments, `export` and `unset` lines that always run. One whose value takes a command is left out. */
void shell_apply(struct shell *shell, const char *script);
/* The words of the first command in `text`, without their quotes. */
struct strings shell_words(struct shell *shell, const char *text);
/* NAME=VALUE for each variable. */
struct strings shell_environment(const struct shell *shell);
