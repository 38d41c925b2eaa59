/* What `inspect` shows a person. */
#pragma once

#include "check/judge.h"

/* Components, versions, roles and targets at a glance. */
void report_inspect(const struct image_model *model, bool verbose, struct text *out);
/* One file's modules and its dependency tree. Fails if `path` is not a binary of the image. */
bool report_inspect_file(const struct image_model *model, const char *path, struct text *out, struct error *error);
