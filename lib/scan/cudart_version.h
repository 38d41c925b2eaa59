/* The version of the CUDA runtime, which no string in it gives. */
#pragma once

#include "base/target.h"
#include "base/version.h"
#include "scan/excerpt.h"

/* For a file that holds the runtime. Not known if its code has another form, or several numbers would fit. */
struct version runtime_version(const struct excerpt *file, enum cpu cpu);
