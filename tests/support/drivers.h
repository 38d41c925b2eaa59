/* Stand-ins for the driver libraries that images hold. None of these starts a layer. */
#pragma once

#include "support/recipe.h"

/* libcuda and its PTX compiler, as in a cuda-compat package. From 575 on, libcuda has the note. */
void install_compat_driver(struct recipe *recipe, const char *folder, const char *version);
/* libcuda, its PTX compiler and libnvidia-ml, as a driver package installs them. */
void install_host_driver(struct recipe *recipe, const char *folder, const char *version);
/* The libcuda.so.1.1 of a Jetson's CUDA upgrade package. */
void install_tegra_compat_driver(struct recipe *recipe, const char *folder);
/* The toolkit's libcuda.so, without a libcuda.so.1 link. */
void install_stub_driver(struct recipe *recipe, const char *folder);
