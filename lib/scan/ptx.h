/* PTX: device code as text. */
#pragma once

#include "scan/record.h"

/* Reads the .version and .target that PTX opens with. False if the text is something else. */
bool ptx_read_header(struct chunk text, struct code *code);
/* For a whole text. */
bool ptx_has_kernels(struct chunk text);
