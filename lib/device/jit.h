/* The variables that steer the driver's PTX compiler. `environment` holds NAME=VALUE. */
#pragma once

#include "base/vec.h"

/* The driver passes over machine code, and compiles PTX. */
bool jit_is_forced(const struct strings *environment);
bool jit_is_disabled(const struct strings *environment);
