/* One image on every GPU and driver: the start of both `requires` and `diff`. */
#pragma once

#include "command.h"
#include "judge/blame.h"

struct chart {
	const struct image *image;
	const char *contents;
	struct judge *judge;
	struct judged_grid parts[2]; /* drivers, then JetPacks for arm64 */
	size_t part_count;
};

/*
 * For hosts with this CPU; CPU_UNKNOWN leaves it to the image. An image without a variant for it is an error unless
 * `may_lack_variant`. Sets run->error on failure.
 */
bool chart_image(struct invocation *run, const char *reference, enum cpu cpu, bool may_lack_variant,
		 struct chart *chart);
void chart_free(const struct chart *chart);

#define auto_chart __attribute__((cleanup(chart_free)))
