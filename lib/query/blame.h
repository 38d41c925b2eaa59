/* Which files set the limits of a grid, and which make two grids differ. */
#pragma once

#include "query/region.h"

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
	struct grid_region region;
	const struct host *host;      /* one of the region's, with as new a driver as will show the cause */
	VEC(struct finding) findings; /* on that host */
	const char *key;
};

struct blames {
	struct blame *items;
	size_t count, capacity;
};

/* Every region that is not plain native, the worst first. */
struct blames blame_limits(struct arena *arena, const struct grid *grid);
/* Both grids are of one kind and CPU. Losses come first, and regions belong to the new grid. */
struct blames blame_changes(struct arena *arena, const struct grid *old, const struct grid *new);
