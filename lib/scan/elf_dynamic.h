/* What the dynamic loader reads of an ELF file: needs, run paths, versions and symbols. */
#pragma once

#include "scan/elf_layout.h"
#include "scan/record.h"

/* Fills in those parts of `binary`, and tells a position-independent program from a library. False if some are lost. */
bool elf_read_dynamic(struct arena *arena, const struct elf_layout *layout, struct binary *binary);
