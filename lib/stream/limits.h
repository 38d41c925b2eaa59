/* Limits on streams and archives, each with its reason. */
#pragma once

#include "base/limits.h"

/*
 * An image may unpack to this many MiB, plus LIMIT_EXPANSION_RATIO times the bytes read so far. Real layers unpack to
 * under five times their size; the allowance is for files of zeros.
 */
#define LIMIT_EXPANSION_MIB 32768
#define LIMIT_EXPANSION_RATIO 100
/* 128 MiB of history, which is what zstd itself decodes without being told otherwise. */
#define LIMIT_ZSTD_WINDOW_LOG 27
