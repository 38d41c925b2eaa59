/* The scanner's limits on Python source, symbols, packages' lists and archives. */
#pragma once

#include "base/limits.h"

/* As much of a Python file as is read. Generated ones reach a few MiB. */
#define LIMIT_PYTHON_SOURCE MIB(32)
/* The imports of one file, packed. The longest real lists are under 200 KiB. */
#define LIMIT_PYTHON_IMPORTS MIB(1)
/* Python itself allows 100 levels of indentation. */
#define LIMIT_PYTHON_DEPTH 100
/* Words and signs in a condition that is evaluated. A longer one may be true or false. */
#define LIMIT_CONDITION_TOKENS 64

/* What is kept compressed of one ELF file, beside LIMIT_ELF_KEPT. */
#define LIMIT_ELF_PACKED MIB(40)
/* Tables are followed until so much has gone by that looks like none. Hash tables do not, and take 6 bytes a symbol. */
#define LIMIT_ELF_TABLE_GAP MIB(4)
/* Dynamic symbols in one file. TensorFlow has under half a million. */
#define LIMIT_ELF_SYMBOLS 2000000
/* One symbol's name. Templates give names of tens of KiB. */
#define LIMIT_SYMBOL_LENGTH MIB(1)
/* The names of all symbols may come to this many times the file's size. They pass it only by sharing their ends. */
#define LIMIT_SYMBOL_SHARING 4
/* The undefined names of one file. Real ones take under 1 MiB. */
#define LIMIT_UNDEFINED_SIZE MIB(16)

/* Removed files that are named for one package. Half of them are kept for those that may be binaries. */
#define LIMIT_REMOVED_FILES 20000

/* A zip inside a layer may unpack to this many times its size. Libraries and classes pack to about a third. */
#define LIMIT_ZIP_RATIO 50
/* All the zips of one layer. */
#define LIMIT_UNZIPPED_MIB 16384
/* Native libraries in one zip. A pex of PyTorch and SciPy has a few hundred. */
#define LIMIT_ZIP_LIBRARIES 10000

/* As much history as zstd gets, and the decoder's own tables. `xz -9` needs 65 MiB. */
#define LIMIT_XZ_MEMORY MIB(129)
