/* What `gpus` prints. */
#pragma once

#include "base/text.h"
#include "host/gencode.h"

/* Every compute capability, with familiar GPUs or, if `verbose`, all that the tables name. */
void report_gpu_list(struct arena *arena, const struct facts *facts, bool verbose, struct text *out);
/* These GPUs, and the build flags that cover them. */
void report_gpus(struct arena *arena, const struct facts *facts, const struct gpus *gpus, struct text *out);
void report_gpus_json(struct arena *arena, const struct facts *facts, const struct gpus *gpus, struct text *out);
