/* Temporary files. They are removed when the test program ends, also after a test that failed or crashed. */
#pragma once

#include "support/bytes.h"

/* A new, empty folder, as an absolute path. */
const char *scratch_folder(void);
/* A file of this name, which may hold slashes, in a new folder. Returns its path. */
const char *scratch_file(const char *name, struct bytes bytes);
/* Writes `folder`/`name`, making the folders on the way. Returns its path. */
const char *scratch_write(const char *folder, const char *name, struct bytes bytes);
/* As `mkdir -p`. */
void scratch_make_folders(const char *path);
/* As `rm -rf`. */
void scratch_remove(const char *path);
