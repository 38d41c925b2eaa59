/* The steps of stack_new(), in the order in which they run. */
#pragma once

#include "model/model.h"

/* Sets each unit's versions, its `driver_copy`, and what it has and does with kernels and the runtime. */
void classify_versions(struct stack *stack);
/* Finds the CUDA files, their components and their roles. */
void classify_roles(struct stack *stack);
void classify_alternatives(struct stack *stack);
void classify_frameworks(struct stack *stack);
/* Tells Tegra builds from SBSA builds. */
void classify_origins(struct stack *stack);
