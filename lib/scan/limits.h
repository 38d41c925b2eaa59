/* Limits of the scanner, each with its reason. */
#pragma once

#include "base/limits.h"

/* The largest real layers hold a few hundred thousand files. */
#define LIMIT_LAYER_ENTRIES 5000000
/* Memory for one layer's names and findings. A PyTorch layer takes under 10 MiB. */
#define LIMIT_RECORD_SIZE MIB(1024)

/* The most that is looked at in one piece. Modules with no kernels are a tenth of this. */
#define LIMIT_PEEK MIB(1)
/* Linkers put an ELF file's tables at its start, and patchelf moves them to its end. */
#define LIMIT_ELF_HEAD MIB(32)
#define LIMIT_ELF_TAIL MIB(16)
/* What is kept of strings that run on past those, and of the tables after them. TensorFlow needs a tenth of this. */
#define LIMIT_ELF_THINNED MIB(2)
#define LIMIT_ELF_THINNED_TABLES 8
#define LIMIT_ELF_SEQUEL MIB(2)
/* A dynamic or section table that lies between those two. Real ones are a few KiB. */
#define LIMIT_ELF_TABLE MIB(1)
/* One segment of notes. The compat note is under 200 bytes. */
#define LIMIT_ELF_NOTES KIB(4)
/* All that is kept of one ELF file, so that a job stays within 80 MiB. */
#define LIMIT_ELF_KEPT MIB(60)
/* Real files have about a dozen. */
#define LIMIT_ELF_SEGMENTS 256
/* Needed libraries, versions or library names in one file. Real files have a few hundred at most. */
#define LIMIT_ELF_NAMES 4096
/* Places where a file spells the name of a section of device code. Real files have one or two. */
#define LIMIT_SIGHTINGS 64
/* A library, version, section or C symbol name. */
#define LIMIT_NAME_LENGTH 255
/* A run path. Bazel and Spack write tens of KiB. */
#define LIMIT_RUN_PATH KIB(256)
/* CUDA's own symbols in one file. Its largest libraries export about 2,000. */
#define LIMIT_CUDA_SYMBOLS 50000

/* cuFFT 13 has 24,000 modules. */
#define LIMIT_MODULES 131072
/* A module has one entry for each target, and there are a few dozen targets. */
#define LIMIT_MODULE_ENTRIES 1024
/* Entries in all the distinct lists of one file. cuDNN has about 200. */
#define LIMIT_LISTED_CODES 20000
/* The highest target today is 121. A larger number than this is not a target. */
#define LIMIT_SM 9999
/* Zeros between two modules: alignment, up to a page. */
#define LIMIT_MODULE_PADDING KIB(4)
/* How much of an entry is unpacked to look for kernels. Device code packs to about a tenth. */
#define LIMIT_UNPACKED MIB(2)
#define LIMIT_UNPACK_RATIO 128

/* A kept text file, or as much of a script as is read. Real ones are a few KiB. */
#define LIMIT_TEXT KIB(256)
/* A line of package metadata: a path and its hash. The rest of a longer line is passed over. */
#define LIMIT_LINE KIB(8)
/* Packages, requirements or paths kept from one metadata file. Debian has 70,000 packages in all. */
#define LIMIT_METADATA_ITEMS 200000
/* An entry point ends in one `exec`, or a few. */
#define LIMIT_SCRIPT_PROGRAMS 16
