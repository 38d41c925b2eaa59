/* Limits on workers and on the cache, each with its reason. */
#pragma once

#include "base/limits.h"

/* Without --jobs. Few images have more large layers, and each job takes memory and a connection. */
#define LIMIT_DEFAULT_JOBS 16
#define LIMIT_JOBS 256
/* Unless CUDAFIT_CACHE_MIB says otherwise. That holds some hundreds of large images. */
#define LIMIT_CACHE_MIB 512
/* One entry, unpacked. A larger record is scanned each time. */
#define LIMIT_CACHE_ENTRY_SIZE MIB(256)
