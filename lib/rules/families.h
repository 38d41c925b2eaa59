/* The rules, one file for each family. */
#pragma once

#include "rules/cause.h"

/* False if the image is for another CPU, which makes all else moot. */
bool check_platform(const struct scene *scene, struct causes *causes);
void check_image(const struct scene *scene, struct causes *causes);
void check_metadata(const struct scene *scene, struct causes *causes);
void check_admission(const struct scene *scene, struct causes *causes);
void check_host_libraries(const struct scene *scene, struct causes *causes);
void check_driver_in_effect(const struct scene *scene, struct causes *causes);
void check_runtime_versions(const struct scene *scene, struct causes *causes);
void check_device_code(const struct scene *scene, struct causes *causes);
void check_jetpack_libraries(const struct scene *scene, struct causes *causes);
void check_jetson(const struct scene *scene, struct causes *causes);
void check_missing_libraries(const struct scene *scene, struct causes *causes);
void check_library_versions(const struct scene *scene, struct causes *causes);
void check_frameworks(const struct scene *scene, struct causes *causes);

/* One file has one cause where one explains the other, so some families ask what an earlier one found. */

/* False for files that no rule looks at: tools, files for other CPUs, and a package's store of device code. */
bool is_judged(const struct scene *scene, const struct unit *unit);
/* A Tegra build on a server, or an SBSA build on a Jetson that cannot take it. */
bool is_wrong_arm_build(const struct scene *scene, const struct unit *unit);
/* Its CUDA runtime refuses the driver in effect. */
bool is_too_new_for_driver(const struct scene *scene, const struct unit *unit);
/* A missing library that a Jetson's own JetPack answers for. */
bool is_jetpack_library(const struct scene *scene, const struct edge *edge);
/* Some framework is installed without its GPU back end. */
bool has_cpu_only_framework(const struct stack *stack);
/* Something other than a tool uses the GPU or its driver. */
bool uses_gpu(const struct scene *scene);
