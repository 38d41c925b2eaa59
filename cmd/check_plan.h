/* What `check` is to judge: each image, the ways in which it is started, and the hosts for each of those. */
#pragma once

#include "invocation.h"
#include "report/report.h"

struct planned_image {
	const char *reference;
	struct subjects subjects; /* with labels, and as yet no results */
	struct hosts hosts;       /* one for each label of each subject, with that subject's way of starting */
};

NAMED_VEC(plan, struct planned_image *);

/* From the operands, --images-from and --workloads. Each image comes once, and only if it is this shard's. */
bool plan_check(struct invocation *run, struct hosts *hosts, struct strings *labels, struct plan *plan);
