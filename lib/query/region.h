/* Some GPUs on some drivers: a part of a grid that can be said in one phrase. */
#pragma once

#include "query/grid.h"

enum mark {
	MARK_FREE, /* no GPU of the area works with this driver at all, so it may be counted either way */
	MARK_OUT,
	MARK_IN,
};

/* A zeroed area is empty. */
struct area {
	VEC(const struct grid_row *) rows;
	enum mark *marks; /* one for each column */
};

/* Adds a row, `inside` in these columns. False, and nothing changes, if that contradicts a row already there. */
bool area_join(struct arena *arena, const struct grid *grid, struct area *area, const struct grid_row *row,
	       const bool *inside);

struct span {
	size_t first, last;      /* columns */
	bool from_start, to_end; /* no column on that side is outside the area */
};

struct spans {
	struct span *items;
	size_t count, capacity;
};

struct spans area_spans(struct arena *arena, const struct grid *grid, const struct area *area);
