/* The checks that table.def names, and what they ask of one another. */
#pragma once

#include "rules/diagnostic.h"

typedef void rule_check(const struct check_context *context, struct diagnostics *diagnostics);

#define RULE(id, name, check, ...) rule_check check;
#include "rules/table.def"
#undef RULE

/* False, with the diagnostic added, if the image is for another CPU. That makes all else moot. */
bool check_image_platform(const struct check_context *context, struct diagnostics *diagnostics);

/* Of a driver too old for something: a failure, or unknown if the driver is newer than the facts. */
enum severity too_old_severity(const struct check_context *context);

/* Where one diagnostic explains another, a file gets only the first. */

/* False for files that no rule looks at: tools, files for other CPUs, and a package's store of device code. */
bool is_judged(const struct check_context *context, const struct binary_file *file);
/* A Tegra build on a server, or an SBSA build on a Jetson that cannot take it. */
bool is_wrong_arm_build(const struct check_context *context, const struct binary_file *file);
/* Its CUDA runtime refuses the driver in effect. */
bool is_too_new_for_driver(const struct check_context *context, const struct binary_file *file);
/* A missing library that a Jetson's own JetPack answers for. */
bool is_jetpack_library(const struct check_context *context, const struct edge *edge);
/* Some framework is installed without its GPU back end. */
bool has_cpu_only_framework(const struct image_model *model);
/* Something other than a tool uses the GPU or its driver. */
bool uses_gpu(const struct check_context *context);
