/* A folder as a series of entries, in name order. Links are never followed, and a hard-linked file is read once. */
#pragma once

#include "io/stream.h"

/* With `skip_mounts`, meant for "/", a mounted folder looks empty and a mounted file is left out. */
struct entries *entries_of_folder(const char *path, bool skip_mounts, struct io_context *io, struct error *error);
