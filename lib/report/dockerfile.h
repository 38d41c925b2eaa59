/* Finds the line of a Dockerfile that made a layer. */
#pragma once

#include "base/vec.h"

struct instruction {
	unsigned line;
	struct strings words; /* the keyword in upper case, then what follows its flags */
};

NAMED_VEC(instructions, struct instruction);

struct instructions dockerfile_read(struct arena *arena, const char *text);
/* The line of the last instruction that a history's entry fits, or 0. */
unsigned dockerfile_find_line(const struct instructions *instructions, const char *created_by);
