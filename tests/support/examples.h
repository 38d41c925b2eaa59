/* Whole images that both the tests and `make demo` use. */
#pragma once

#include "support/recipe.h"

#define ESTIMATOR "/workspace/libestimator.so"

/* nvidia/cuda 12.4 with a program for Turing to Hopper. */
struct recipe *healthy_example(void);
/* CUDA 11.5 and PyTorch, with ESTIMATOR built for nvcc's default target: sm_52, and PTX 7.5. */
struct recipe *default_target_example(void);
/* PyTorch and OpenCV in a slim final stage. The script imports cv2, which needs a libGL that is not there. */
struct recipe *slim_python_example(void);
/* Like NGC's PyTorch 21.12, whose config declares its CUDA version and GPU targets. */
struct recipe *ngc_example(void);
/* A CUDA 9.0 program for the Jetson TX2 alone. */
struct recipe *older_jetson_example(void);
/* A multi-stage build for a Jetson that copied CUDA 11.8, cuQuantum and cuTENSOR from an image for Arm servers. */
struct recipe *arm_server_example(void);
