/* TensorRT engines. Their layout is not documented, so the version is a hint. */
#pragma once

#include "base/version.h"
#include "io/entry.h"

enum {
	ENGINE_HEADER_SIZE = 28
};

/* The length of the JSON preface that Ultralytics puts first, if the file seems to have one; else 0. */
size_t engine_preface_size(struct chunk head);
/* True if an engine's header lies at `offset`. */
bool engine_read(struct chunk head, size_t offset, struct version *version);
