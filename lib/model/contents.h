/* The versions that head a report. */
#pragma once

#include "model/model.h"

/* "CUDA 11.5, cuDNN 8.3.1, PyTorch 1.11.0"; "" if there is nothing to name. */
const char *model_contents(struct arena *arena, const struct image_model *model);
