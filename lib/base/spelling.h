/* "Did you mean" for names that someone typed. */
#pragma once

#include "base/memory.h"

/* The name closest to `word`, or NULL if none is close. NULL names are skipped. */
const char *spelling_nearest(const char *word, const char *const *names, size_t count);

struct spelling_hint {
	char text[256];
};

/* To follow "unknown key 'x'": "; did you mean 'y'?", else the choices if they are few, else "". */
struct spelling_hint spelling_hint(const char *word, const char *const *names, size_t count);
