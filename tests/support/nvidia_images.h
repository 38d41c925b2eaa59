/* NVIDIA's base images, with the variables of their published configs that a container runtime or the loader reads. */
#pragma once

#include "support/toolkit.h"

/* nvidia/cuda's `base` and `runtime` flavours for 11.8, 12.4, 12.8 and 13.0, less the compat package. */
struct recipe *nvidia_cuda_base(enum cpu cpu, const char *release);
struct recipe *nvidia_cuda_runtime(enum cpu cpu, const char *release);
/* A layer with cuda-compat-X-Y. Returns its folder, which is on no search path. */
const char *install_compat_package(struct recipe *recipe, const char *cuda);

/* Gives an image with CUDA 11.5 the config, start-up scripts and compat/lib.real of NGC's PyTorch 21.12. */
void install_ngc_start_up(struct recipe *recipe);

/* l4t-base of a release such as "35.1.0". That of r32 has CUDA's folders and stubs, and none has its libraries. */
struct recipe *l4t_base(const char *release);
