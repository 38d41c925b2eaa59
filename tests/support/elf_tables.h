/* The contents of the sections through which an ELF file is linked at run time. Only elf_writer.c needs this. */
#pragma once

#include "support/elf_writer.h"

struct elf_link_tables {
	struct bytes names, symbols, hash, symbol_versions, definitions, needs;
	struct bytes dynamic; /* the entries that hold no address */
	uint32_t definition_count, need_count;
};

/* Exported symbols lie in section `code_section`, at `code_address`. */
struct elf_link_tables elf_link_tables_for(const struct elf_wish *wish, uint16_t code_section, uint64_t code_address);
void elf_add_dynamic_entry(struct text *dynamic, int64_t tag, uint64_t value);
