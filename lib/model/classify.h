/* The steps of model_new(), in the order in which they run. */
#pragma once

#include "model/model.h"

/* Sets each file's versions, its `driver_copy`, and what it has and does with kernels and the runtime. */
void classify_versions(struct image_model *model);
/* Finds the CUDA files, their components and their roles. */
void classify_roles(struct image_model *model);
void classify_variants(struct image_model *model);
void classify_frameworks(struct image_model *model);
/* Tells Tegra builds from SBSA builds. */
void classify_arm_origins(struct image_model *model);
