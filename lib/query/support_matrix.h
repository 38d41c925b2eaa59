/* One image on every GPU and driver: what `requires` shows, and `diff` compares. */
#pragma once

#include "query/blame.h"

enum { MATRIX_GRIDS = 2 };

struct support_matrix {
	const char *reference, *contents;
	const struct image *image;
	const char *brand; /* NULL unless one was asked for */
	struct grid_source source;
	struct grid grids[MATRIX_GRIDS];    /* drivers, then JetPacks for arm64 */
	struct blames limits[MATRIX_GRIDS]; /* what sets the limits of each; see matrix_blame_limits() */
	size_t grid_count;
};

/* The CPU that an image is for: its config's, else that of most of its binaries, else amd64. */
enum cpu matrix_cpu_of(const struct inventory *inventory);
/* Takes over the source. `common` is as for grid_build(). */
struct support_matrix matrix_new(struct arena *arena, struct grid_source source, const char *reference,
				 const struct host_spec *common, enum cpu cpu);
void matrix_free(const struct support_matrix *matrix);
#define auto_matrix __attribute__((cleanup(matrix_free)))

void matrix_blame_limits(struct arena *arena, struct support_matrix *matrix);
/* True if it runs nowhere for certain, and somewhere perhaps. */
bool matrix_is_undecided(const struct support_matrix *matrix);

struct difference {
	const struct support_matrix *old, *new; /* for one CPU */
	struct hosts hosts;
	struct results old_results, new_results; /* on each of those */

	struct blames changes[MATRIX_GRIDS]; /* with regions in the new matrix's grids */
	struct strings platforms_lost;
	enum change outcome; /* CHANGE_LOST, CHANGE_UNCERTAIN or CHANGE_NONE; on the hosts, if there are any */
};

/* On one real host, where it is all the same whether the driver is the image's or the host's. */
enum change change_on_host(const struct result *old, const struct result *new);
/* Fills in the second half from the first. Lost platforms count only with `all_platforms`. */
void difference_conclude(struct arena *arena, struct difference *difference, bool all_platforms);
