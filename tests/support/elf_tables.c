#include "support/elf_tables.h"

#include <elf.h>
#include <string.h>

struct linker {
	struct text names, symbols, symbol_versions, definitions, needs, dynamic;
	struct strings versions; /* in the order of their numbers, which start after VER_NDX_GLOBAL */
};

static uint32_t add_name(struct linker *linker, const char *name)
{
	size_t offset = linker->names.length;

	text_append(&linker->names, name, strlen(name) + 1);
	return (uint32_t)offset;
}

/* The System V ABI's hash function. */
static uint32_t hash_of(const char *name)
{
	uint32_t hash = 0;

	for (; *name; name++) {
		hash = (hash << 4) + (unsigned char)*name;
		hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
	}
	return hash;
}

static uint16_t add_version(struct linker *linker, const char *version)
{
	vec_push(test_arena(), &linker->versions, version);
	return (uint16_t)(VER_NDX_GLOBAL + linker->versions.count);
}

static uint16_t version_number(const struct linker *linker, const char *version)
{
	for (size_t i = 0; i < linker->versions.count; i++)
		if (string_equal(linker->versions.items[i], version))
			return (uint16_t)(VER_NDX_GLOBAL + 1 + i);
	test_abort("a symbol has the version %s, which is neither needed nor defined", version);
}

static void add_definition(struct linker *linker, const char *name, uint16_t number, bool last)
{
	Elf64_Verdaux detail = {.vda_name = add_name(linker, name)};
	Elf64_Verdef head = {.vd_version = VER_DEF_CURRENT,
			     .vd_flags = number == VER_NDX_GLOBAL ? VER_FLG_BASE : 0,
			     .vd_ndx = number,
			     .vd_cnt = 1,
			     .vd_hash = hash_of(name),
			     .vd_aux = sizeof(head),
			     .vd_next = last ? 0 : sizeof(head) + sizeof(detail)};

	text_append(&linker->definitions, &head, sizeof(head));
	text_append(&linker->definitions, &detail, sizeof(detail));
}

static uint32_t add_definitions(struct linker *linker, const struct elf_wish *wish)
{
	struct strings names = test_words(wish->version_definitions);

	if (names.count == 0)
		return 0;
	add_definition(linker, wish->soname ? wish->soname : "a.out", VER_NDX_GLOBAL, false);
	for (size_t i = 0; i < names.count; i++)
		add_definition(linker, names.items[i], add_version(linker, names.items[i]), i + 1 == names.count);
	return (uint32_t)names.count + 1;
}

static void add_need(struct linker *linker, const char *need, bool last)
{
	struct strings parts = strings_split(test_arena(), need, ":,");
	size_t count = parts.count - 1;
	Elf64_Verneed head = {.vn_version = VER_NEED_CURRENT,
			      .vn_cnt = (uint16_t)count,
			      .vn_file = add_name(linker, parts.items[0]),
			      .vn_aux = sizeof(head),
			      .vn_next = last ? 0 : (uint32_t)(sizeof(head) + count * sizeof(Elf64_Vernaux))};

	text_append(&linker->needs, &head, sizeof(head));
	for (size_t i = 1; i <= count; i++) {
		bool weak = parts.items[i][0] == '?';
		const char *name = parts.items[i] + weak;
		Elf64_Vernaux detail = {.vna_hash = hash_of(name),
					.vna_flags = weak ? VER_FLG_WEAK : 0,
					.vna_other = add_version(linker, name),
					.vna_name = add_name(linker, name),
					.vna_next = i == count ? 0 : sizeof(detail)};

		text_append(&linker->needs, &detail, sizeof(detail));
	}
}

static uint32_t add_needs(struct linker *linker, const struct elf_wish *wish)
{
	struct strings needs = test_words(wish->version_needs);

	for (size_t i = 0; i < needs.count; i++)
		add_need(linker, needs.items[i], i + 1 == needs.count);
	return (uint32_t)needs.count;
}

static void add_symbol(struct linker *linker, const Elf64_Sym *symbol, uint16_t version)
{
	text_append(&linker->symbols, symbol, sizeof(*symbol));
	text_append(&linker->symbol_versions, &version, sizeof(version));
}

static void add_symbols(struct linker *linker, const char *list, uint16_t section, uint64_t address)
{
	struct strings words = test_words(list);

	vec_each(word, &words) {
		bool weak = **word == '?';
		struct strings parts = strings_split(test_arena(), *word + weak, "@");
		Elf64_Sym symbol = {.st_name = add_name(linker, parts.items[0]),
				    .st_info = weak ? ELF64_ST_INFO(STB_WEAK, STT_FUNC)
						    : ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
				    .st_shndx = section,
				    .st_value = address};

		add_symbol(linker, &symbol, parts.count > 1 ? version_number(linker, parts.items[1]) : VER_NDX_GLOBAL);
	}
}

/* One bucket, whose chain runs from the last symbol to the first. */
static struct bytes hash_table(uint32_t symbol_count)
{
	uint32_t head[] = {1, symbol_count, symbol_count - 1, STN_UNDEF};
	auto_text struct text table = {0};

	text_append(&table, head, sizeof(head));
	for (uint32_t previous = 0; previous + 1 < symbol_count; previous++)
		text_append(&table, &previous, sizeof(previous));
	return bytes_take(&table);
}

void elf_add_dynamic_entry(struct text *dynamic, int64_t tag, uint64_t value)
{
	Elf64_Dyn entry = {.d_tag = tag, .d_un.d_val = value};

	text_append(dynamic, &entry, sizeof(entry));
}

static void add_named_entry(struct linker *linker, int64_t tag, const char *name)
{
	if (name)
		elf_add_dynamic_entry(&linker->dynamic, tag, add_name(linker, name));
}

static void add_dynamic_entries(struct linker *linker, const struct elf_wish *wish)
{
	struct strings needed = test_words(wish->needed);
	uint64_t flags = (wish->bind_now ? DF_1_NOW : 0U) | (wish->no_default_folders ? DF_1_NODEFLIB : 0U) |
			 (wish->is_program ? DF_1_PIE : 0U);

	vec_each(name, &needed)
		add_named_entry(linker, DT_NEEDED, *name);
	add_named_entry(linker, DT_SONAME, wish->soname);
	add_named_entry(linker, DT_RPATH, wish->rpath);
	add_named_entry(linker, DT_RUNPATH, wish->runpath);
	if (wish->bind_now)
		elf_add_dynamic_entry(&linker->dynamic, DT_FLAGS, DF_BIND_NOW);
	if (flags)
		elf_add_dynamic_entry(&linker->dynamic, DT_FLAGS_1, flags);
	elf_add_dynamic_entry(&linker->dynamic, DT_STRSZ, linker->names.length);
	elf_add_dynamic_entry(&linker->dynamic, DT_SYMENT, sizeof(Elf64_Sym));
}

static struct bytes finish(struct text *text)
{
	struct bytes bytes = bytes_take(text);

	text_free(text);
	return bytes;
}

struct elf_link_tables elf_link_tables_for(const struct elf_wish *wish, uint16_t code_section, uint64_t code_address)
{
	struct linker linker = {0};
	struct elf_link_tables tables;

	add_name(&linker, "");
	tables.definition_count = add_definitions(&linker, wish);
	tables.need_count = add_needs(&linker, wish);
	add_symbol(&linker, &(Elf64_Sym){0}, VER_NDX_LOCAL);
	add_symbols(&linker, wish->imports, SHN_UNDEF, 0);
	add_symbols(&linker, wish->exports, code_section, code_address);
	add_dynamic_entries(&linker, wish);

	tables.hash = hash_table((uint32_t)(linker.symbols.length / sizeof(Elf64_Sym)));
	tables.names = finish(&linker.names);
	tables.symbols = finish(&linker.symbols);
	tables.symbol_versions = finish(&linker.symbol_versions);
	tables.definitions = finish(&linker.definitions);
	tables.needs = finish(&linker.needs);
	tables.dynamic = finish(&linker.dynamic);
	return tables;
}
