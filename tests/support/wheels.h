/* Python packages, laid out as their wheels on PyPI are. Each call adds layers to an image that has Python. */
#pragma once

#include "support/toolkit.h"

#define LIBTORCH_CUDA SITE_PACKAGES "/torch/lib/libtorch_cuda.so"
#define EXTENSION ".cpython-310-x86_64-linux-gnu.so"
#define TORCH_NEEDS "libtorch.so libtorch_cpu.so libtorch_cuda.so libc10.so libc10_cuda.so"

/* debian_like() with Python, which is the command. */
struct recipe *python_image(void);

/* Starts the layer of a wheel, and gives its top folder an __init__.py. Returns that folder. */
const char *begin_wheel(struct recipe *recipe, const char *folder);

/* The runtime, cuBLAS, cuSPARSE and, from CUDA 12, nvJitLink. */
void install_cuda_wheels(struct recipe *recipe, const char *cuda);
void install_nvjitlink_wheel(struct recipe *recipe, const char *cuda);
void install_cudnn_wheel(struct recipe *recipe, const char *version, const char *release);

struct torch_build {
	const char *version;
	const char *cuda; /* NULL for the CPU build */
	const char *targets;
	const char *cudnn; /* the version of that wheel, if it is to link to cuDNN */
	const char *also_needs;
	bool system_cuda; /* as NGC builds it: no wheels, and no run path to them */
};

extern const struct torch_build torch_cu118, torch_cu124, torch_cu128, torch_cu130;

/* With the wheels that it depends on. */
void install_torch(struct recipe *recipe, const struct torch_build *build);
struct recipe *torch_image(const struct torch_build *build);

/* A compiled module with no run path, which relies on PyTorch being imported first. */
void install_torch_extension(struct recipe *recipe, const char *folder, const char *name, const char *cuda,
			     const char *targets);
/* onnxruntime-gpu, whose providers link to that CUDA release. */
void install_onnxruntime(struct recipe *recipe, const char *version, const char *cuda);
