/* The findings of results that were compared with earlier ones, set apart as new, known and fixed. */
#pragma once

#include "baseline/compare.h"
#include "report/groups.h"

struct changes {
	struct finding_groups
		shown; /* in full: what is not known, or with `verbose` all. Without a comparison, all too */
	struct finding_groups known, fixed; /* for one line each */
};

/* `results` has one for each of `labels`. */
struct changes changes_group(struct arena *arena, const struct result *results, const struct strings *labels,
			     bool verbose);
/* "1 new, 2 known, 0 fixed."; NULL if they were not compared. */
const char *changes_count(struct arena *arena, const struct result *results, const struct strings *labels);
/* "New since the baseline." or the like, for a finding that is more than a note; else NULL. */
const char *finding_novelty_line(const struct finding *finding);
/* "fail on a, b", or "fail" where there is one host. */
const char *group_summary(struct arena *arena, const struct finding_group *group, size_t host_count);
