/* The CUDA toolkit and cuDNN, laid out as NVIDIA's Debian packages do it. */
#pragma once

#include "support/distro.h"

#define GLIBC_NEEDS "libdl.so.2 libpthread.so.0 librt.so.1 libm.so.6 libc.so.6"
#define CXX_NEEDS "libstdc++.so.6 libgcc_s.so.1 " GLIBC_NEEDS

struct cuda_release {
	const char *name; /* "12.8" */
	unsigned major, minor;
	const char *cudart, *cublas, *cusparse; /* their versions */
	const char *driver;                     /* that shipped with it, and is in its compat package */
	const char *targets;                    /* of the math libraries on x86-64 */
};

const struct cuda_release *cuda_release_named(const char *name);
/* "libcudart.so.11.0" */
const char *cudart_soname(const struct cuda_release *release);

enum toolkit_build {
	FOR_SERVERS, /* x86-64 or SBSA */
	FOR_TEGRA,
};

/* What a library is like, wherever it is installed. */
struct elf_wish cudart_wish(const struct cuda_release *release);
struct elf_wish cublas_wish(const struct cuda_release *release, const char *targets);
struct elf_wish cublas_lt_wish(const struct cuda_release *release, const char *targets);
struct elf_wish nvjitlink_wish(const struct cuda_release *release);
const char *math_library_targets(const struct cuda_release *release, enum cpu cpu, enum toolkit_build build);

/* Each adds a layer, and returns the folder of the libraries. The second has cuBLAS as well as the runtime. */
const char *install_cudart(struct recipe *recipe, const char *cuda, enum toolkit_build build);
const char *install_cuda_libraries(struct recipe *recipe, const char *release, enum toolkit_build build);
/* cuBLAS alone, in a folder that install_cudart() returned. */
void install_cublas(struct recipe *recipe, const char *folder, const char *cuda, enum toolkit_build build);

struct cudnn_build {
	const char *version; /* "9.1.0" */
	const char *cuda, *targets;
	bool sonames_only; /* as in a wheel, where no file name has the full version */
};

/* libcudnn.so.9 itself, and the parts that it opens. Neither starts a layer. */
void install_cudnn_shim(struct recipe *recipe, const char *folder, const struct cudnn_build *build);
void install_cudnn_parts(struct recipe *recipe, const char *folder, const struct cudnn_build *build);
struct elf_wish cudnn_shim_wish(void);
/* A layer with both, in the system's folder. */
void install_cudnn_package(struct recipe *recipe, const struct cudnn_build *build);

#define APPLICATION "/app/server"

/* A layer with the user's program, which becomes the entrypoint. It needs the C and C++ libraries as well. */
void install_application_from(struct recipe *recipe, struct elf_wish wish);
#define install_application(recipe, ...)                                                                               \
	install_application_from(recipe, (struct elf_wish){.is_program = true, __VA_ARGS__})
/* The same as nvcc builds it by default: a static runtime, and these targets. */
void install_nvcc_program(struct recipe *recipe, const char *toolkit, const char *targets);
/* debian_like() with that program and nothing else. */
struct recipe *nvcc_program_image(enum cpu cpu, const char *toolkit, const char *targets);
