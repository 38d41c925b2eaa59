/* One image on every GPU and driver: what `requires` shows, and `diff` compares. */
#pragma once

#include "query/blame.h"

enum {
	CHART_GRIDS = 2
};

struct chart {
	const char *reference, *contents;
	const struct image *image;
	const char *brand; /* NULL unless one was asked for */
	struct judge *judge;
	struct grid grids[CHART_GRIDS];    /* drivers, then JetPacks for arm64 */
	struct blames limits[CHART_GRIDS]; /* what sets the limits of each; see chart_blame_limits() */
	size_t grid_count;
};

/* The CPU that an image is for: its config's, else that of most of its binaries, else amd64. */
enum cpu chart_cpu_of(const struct inventory *inventory);
/* Takes over the judge. `common` is as for grid_build(). */
struct chart chart_new(struct arena *arena, struct judge *judge, const char *reference, const struct host_spec *common,
		       enum cpu cpu);
void chart_free(const struct chart *chart);
#define auto_chart __attribute__((cleanup(chart_free)))

void chart_blame_limits(struct arena *arena, struct chart *chart);
/* True if it runs nowhere for certain, and somewhere perhaps. */
bool chart_is_undecided(const struct chart *chart);
