/* Limits on what the command line reads. */
#pragma once

#include "base/limits.h"

/* Far above any count of jobs, shards or scans. */
#define LIMIT_FLAG_NUMBER 1000000
/* --images-from: some hundred thousand references. */
#define LIMIT_IMAGE_LIST MIB(16)
/* A log given to `explain`: more than CI services keep of one job. */
#define LIMIT_LOG MIB(64)
