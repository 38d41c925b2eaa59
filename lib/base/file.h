/* Small local files, read and written whole. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Appends the file to `out`; "-" is standard input. Fails with ERROR_LIMIT past `limit` bytes. */
bool file_read(const char *path, size_t limit, struct text *out, struct error *error);
/* The same for a file that a person wrote or saved: `out` starts empty, and ends as text_decode() leaves it. */
bool file_read_text(const char *path, size_t limit, struct text *out, struct error *error);
bool file_write_descriptor(int descriptor, const void *bytes, size_t size, struct error *error);
/* Readers see the old file or the whole new one. A device, pipe or link such as /dev/stdout is written in place. */
bool file_replace(const char *path, const void *bytes, size_t size, struct error *error);
