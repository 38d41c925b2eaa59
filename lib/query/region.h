/* Some GPUs on some drivers: a part of a grid that can be said in one phrase. */
#pragma once

#include "query/grid.h"

enum mark {
	MARK_FREE, /* no GPU of the region works with this driver at all, so it may be counted either way */
	MARK_OUT,
	MARK_IN,
};

/* A zeroed region is empty. */
struct grid_region {
	VEC(const struct grid_row *) rows;
	enum mark *marks; /* one for each column */
};

/* Adds a row, `inside` in these columns. False, and nothing changes, if that contradicts a row already there. */
bool region_join(struct arena *arena, const struct grid *grid, struct grid_region *region, const struct grid_row *row,
		 const bool *inside);

struct column_span {
	size_t first, last;      /* columns */
	bool from_start, to_end; /* no column on that side is outside the region */
};

struct column_spans {
	struct column_span *items;
	size_t count, capacity;
};

struct column_spans region_spans(struct arena *arena, const struct grid *grid, const struct grid_region *region);
