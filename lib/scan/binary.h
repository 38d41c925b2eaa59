/* Reads one binary to its end: an ELF file, or a bare fatbin, cubin or PTX file. */
#pragma once

#include "scan/payload.h"
#include "scan/reader.h"

/* Memory that is reused from one file to the next. A zeroed one is ready. */
struct workspace {
	struct excerpt excerpt;
	struct unpacker unpacker;
};

void workspace_free(struct workspace *workspace);

/* A cubin is ELF too. */
const struct binary *binary_read_elf(struct arena *arena, struct workspace *workspace, struct reader *in);
const struct binary *binary_read_fatbin(struct arena *arena, struct workspace *workspace, struct reader *in);
const struct binary *binary_read_ptx(struct arena *arena, const struct code *header, struct reader *in);
