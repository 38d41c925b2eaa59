/* This machine as a host. */
#pragma once

#include "host/spec.h"

/* Asks the driver, and reads /proc and /etc, or those under $CUDAFIT_HOST_ROOT. Fails if it finds no GPU. */
bool machine_describe(struct arena *arena, const struct facts *facts, struct host_specs *specs, struct error *error);
