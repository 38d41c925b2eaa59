/* Limits of `verify`. */
#pragma once

#include "base/limits.h"

/* The driver takes a module whole, so it is held in memory. NCCL's, the largest seen, is about 200 MiB. */
#define LIMIT_VERIFIED_MODULE MIB(1024)
/* Compiling one large PTX module can take minutes. */
#define LIMIT_LOAD_SECONDS 900
