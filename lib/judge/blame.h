/* Which files set the limits of a grid, and which make two grids differ. */
#pragma once

#include "judge/area.h"

enum change {
	CHANGE_NONE,
	CHANGE_LOST,
	CHANGE_UNCERTAIN, /* something may have been lost in what was not read */
	CHANGE_SLOWER,    /* from machine code to JIT */
	CHANGE_GAINED,
	CHANGE_FASTER,
};

/* The word used in JSON. */
const char *change_name(enum change change);
enum change change_between(enum support old, enum support new);

struct blame {
	enum change change;   /* CHANGE_NONE for a limit */
	enum support support; /* of a change: on its worse side */
	struct area area;
	const struct host *host;      /* one of the area's, with as new a driver as will show the cause */
	VEC(struct finding) findings; /* on that host */
	const char *key;
};

struct blames {
	struct blame *items;
	size_t count, capacity;
};

/* An image's grid, with the judge that filled it. */
struct judged_grid {
	struct judge *judge;
	struct grid grid;
};

/* Every area that is not plain native, the worst first. */
struct blames blame_limits(struct arena *arena, const struct judged_grid *image);
/* Both grids are of one kind and CPU. Losses come first, and areas belong to the new grid. */
struct blames blame_changes(struct arena *arena, const struct judged_grid *old, const struct judged_grid *new);

/* All that `requires` says of an image. */
struct requirements {
	const char *reference, *contents;
	const struct image *image;
	const char *brand; /* NULL unless one was asked for */
	struct {
		struct grid grid;
		struct blames limits;
	} parts[2]; /* drivers, then JetPacks for an arm64 image */
	size_t part_count;
};

/* All that `diff` says. Of each pair, the old image's comes first. */
struct difference {
	const char *references[2], *contents[2];
	const struct image *images[2];
	struct {
		struct grid grid;
		struct blames changes;
	} parts[2];
	size_t part_count;
	struct strings platforms_lost;
	struct hosts hosts;
	struct results results[2];
	enum change outcome; /* CHANGE_LOST, CHANGE_UNCERTAIN or CHANGE_NONE; on the hosts, if there are any */
};

/* On one real host, where it is all the same whether the driver is the image's or the host's. */
enum change change_on_host(const struct result *old, const struct result *new);
/* Fills in `platforms_lost`, if `all_platforms` matter, and `outcome`. */
void difference_conclude(struct arena *arena, struct difference *difference, bool all_platforms);
