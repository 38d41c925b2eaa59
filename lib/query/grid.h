/* The judge's answer for every GPU generation on every driver, or for every Jetson on every JetPack. */
#pragma once

#include "check/judge.h"

/* From SUPPORT_NONE on, in rising order. */
enum support {
	SUPPORT_NO_HOST, /* that driver or JetPack does not support that GPU */
	SUPPORT_UNKNOWN,
	SUPPORT_NONE,
	SUPPORT_LAUNCH, /* under one of the two launch modes judged */
	SUPPORT_COMPAT, /* through forward compatibility, which not every brand has */
	SUPPORT_JIT,
	SUPPORT_NATIVE,
};

/* The word used in JSON. */
const char *support_name(enum support support);
bool support_runs(enum support support);
enum support support_of(const struct result *result);

struct cell {
	enum support support;
	bool warns;       /* of something other than JIT */
	struct host host; /* whose findings account for the cell */
};

/* It stands for every release from its own up to the next column's. */
struct grid_column {
	struct version version; /* of the driver, or of JetPack */
	const char *label;
	const struct jetson_release *release;
};

struct grid_row {
	const struct architecture *architecture;
	struct cell *cells;
};

struct grid {
	struct judge *judge; /* that filled it */
	bool jetson;
	enum cpu cpu;
	VEC(struct grid_column) columns;
	VEC(struct grid_row) rows;
};

/*
 * `common` gives the brand and how the container is started, and has passed spec_check(). With no brand, a cell
 * is judged for a data-center GPU, and counts as native or JIT only if a GeForce runs it too.
 */
struct grid grid_build(struct arena *arena, const struct facts *facts, struct judge *judge,
		       const struct host_spec *common, enum cpu cpu, bool jetson);

bool grid_has(const struct grid *grid, enum support support);
bool grid_runs_anywhere(const struct grid *grid);
/* The first column in which the row runs, or NULL. */
const struct grid_column *grid_lowest(const struct grid *grid, const struct grid_row *row);
