/* The note in which a forward-compatibility libcuda lists the drivers that it accepts. */
#pragma once

#include "scan/elf_layout.h"
#include "scan/record.h"

/* NULL if the file has none. */
const struct compat_note *compat_note_read(struct arena *arena, const struct elf_layout *layout);
