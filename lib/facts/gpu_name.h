/* Cuts a GPU's name into the words that identify it. */
#pragma once

#include "facts/facts.h"

/* In lower case, without form factors, memory sizes and the like: "NVIDIA RTX3080Ti 12GB" is rtx, 3080, ti. */
struct strings gpu_name_words(struct arena *arena, const struct facts *facts, const char *name);
/* The brand that a vGPU profile at the end of `words` stands for, as 16q in "T4-16Q"; that word is dropped. Or NULL. */
const struct brand *gpu_name_take_profile(const struct facts *facts, struct strings *words);
