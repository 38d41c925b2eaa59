/* Device code for tests: nvcc's own output, and modules derived from it. */
#pragma once

#include "support/bytes.h"

#define DRIVER_TRUTH "tests/fixtures/driver-truth"

/* A file of driver-truth/modules: "cuda13.2-sm_80+compute_80.fatbin". */
struct bytes real_module(const char *name);
/* The .nv_fatbin section of a program of driver-truth/programs: "cuda13.0-sm_90". */
struct bytes real_program_modules(const char *name);

/*
 * One module with a kernel, as that toolkit ("12.4") would build it. Join several with bytes_join().
 * `targets` is a list such as "sm_80 sm_90a:lz4 compute_120:zstd". PTX has the toolkit's ISA, unless it is
 * written as "compute_80@9.2".
 */
struct bytes module_for(const char *toolkit, const char *targets);
/* The same without a kernel, like the module that nvcc adds when it links. */
struct bytes kernelless_module_for(const char *toolkit, const char *targets);
