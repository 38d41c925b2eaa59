/* The steps of stack_new(), in the order in which they run. */
#pragma once

#include "stack/stack.h"

/* Sets `version`, `cuda`, `has_kernels`, `uses_runtime` and `driver_copy`. */
void classify_versions(struct stack *stack);
/* Finds the CUDA files, their components and their roles. */
void classify_roles(struct stack *stack);
void classify_alternatives(struct stack *stack);
void classify_frameworks(struct stack *stack);
/* Tells Tegra builds from SBSA builds. */
void classify_origins(struct stack *stack);
