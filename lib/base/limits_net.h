/* Limits on connections, retries and shared scans, each with its reason. */
#pragma once

#include "base/limits.h"

/* Layers or images that are asked for at once, to hide the round trips. It does not follow the number of CPUs. */
#define LIMIT_REQUESTS 16
/* Images whose manifests and configs are fetched before their turn. */
#define LIMIT_PREFETCHED_IMAGES 32
