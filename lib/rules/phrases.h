/* Pieces of sentences that several rules share. */
#pragma once

#include "rules/diagnostic.h"

enum {
	MOST_OPTIONS = 3
};

#define say(scene, ...) arena_printf((scene)->arena, __VA_ARGS__)

/* "A, or B." from whichever of these are not NULL; NULL if all are. */
#define say_either(scene, ...) say_options(scene, (const char *const[MOST_OPTIONS]){__VA_ARGS__})
const char *say_options(const struct scene *scene, const char *const options[MOST_OPTIONS]);
/* "a, b and 3 more" */
const char *say_list(const struct scene *scene, const struct strings *items, size_t most);
/* "PyTorch, cuBLAS and 3 more": what the group's files belong to. */
const char *say_titles(const struct scene *scene, const struct group *group);
/* "use driver 495.29.05 or newer", or NULL if the judge found none. */
const char *say_driver(const struct scene *scene, const struct group *group);
/* "This driver" with what stands behind it: "Driver 470.86", "JetPack 5.0.2", "The compat driver 570.86.10". */
const char *say_driver_in_effect(const struct scene *scene);
/* "This driver compiles PTX up to 7.4." */
const char *say_isa_limit(const struct scene *scene);
/* "CUDA 12.8", or "CUDA 12" where the minor is 0 and may be unknown. */
const char *say_cuda(const struct scene *scene, struct version cuda);
/* " The runtime lets it start, since ..." if the image declares a requirement that this host meets, else "". */
const char *say_loose_requirement(const struct scene *scene);
/* The loader's words for a library that it does not find. */
const char *say_cannot_open(const struct scene *scene, const char *name);
/* "`-gencode arch=compute_86,code=sm_86`", for the host's GPU. */
const char *say_gencode(const struct scene *scene);
/* A path as one shell word. */
const char *say_path(const struct scene *scene, const char *path);
/* "`ENV LD_LIBRARY_PATH=...`" with this folder first. */
const char *say_library_path(const struct scene *scene, const char *folder);
