#include <sys/param.h>

#include "base/limits.h"
#include "scan/cuda_names.h"
#include "scan/elf.h"

struct dynamic {
	struct arena *arena;
	const struct elf_layout *layout;
	struct binary *binary;
	struct cursor tags;
	uint64_t strings_offset;
	size_t names; /* taken so far */
	bool whole;
};

static bool next_tag(struct cursor *tags, uint64_t *tag, uint64_t *value)
{
	*tag = cursor_u64(tags);
	*value = cursor_u64(tags);
	return cursor_ok(tags) && *tag != DT_NULL;
}

/* The last one counts, as it does for the loader. */
static bool find_tag(const struct dynamic *dynamic, uint64_t wanted, uint64_t *found)
{
	struct cursor tags = dynamic->tags;
	bool present = false;

	for (uint64_t tag, value; next_tag(&tags, &tag, &value);)
		if (tag == wanted) {
			*found = value;
			present = true;
		}
	return present;
}

/* False if there is no such tag. A table that was not kept comes as a failed cursor. */
static bool find_table(const struct dynamic *dynamic, uint64_t tag, struct cursor *table)
{
	uint64_t address, offset;

	*table = (struct cursor){.failed = true};
	if (!find_tag(dynamic, tag, &address))
		return false;
	if (elf_offset_of(dynamic->layout, address, &offset))
		*table = excerpt_from(dynamic->layout->file, offset);
	return true;
}

static struct cursor string_bytes(const struct dynamic *dynamic, uint64_t index)
{
	return excerpt_from(dynamic->layout->file, end_of(dynamic->strings_offset, index));
}

static const char *take_string(struct dynamic *dynamic, uint64_t index, size_t longest)
{
	struct cursor bytes = string_bytes(dynamic, index);
	const char *string = ++dynamic->names <= LIMIT_ELF_NAMES ? cursor_string_at(&bytes, 0, longest) : NULL;

	dynamic->whole &= string != NULL;
	return arena_string(dynamic->arena, string);
}

static void add_string(struct dynamic *dynamic, struct strings *list, uint64_t index, size_t longest)
{
	const char *string = take_string(dynamic, index, longest);

	if (string)
		vec_push(dynamic->arena, list, string);
}

static const char *tag_string(struct dynamic *dynamic, uint64_t tag, size_t longest)
{
	uint64_t index;

	return find_tag(dynamic, tag, &index) ? take_string(dynamic, index, longest) : NULL;
}

static void read_tags(struct dynamic *dynamic)
{
	struct binary *binary = dynamic->binary;
	struct cursor tags = dynamic->tags;
	uint64_t flags = 0, more_flags = 0, unused;

	binary->soname = tag_string(dynamic, DT_SONAME, LIMIT_PATH_LENGTH);
	binary->rpath = tag_string(dynamic, DT_RPATH, LIMIT_RUN_PATH);
	binary->runpath = tag_string(dynamic, DT_RUNPATH, LIMIT_RUN_PATH);
	for (uint64_t tag, value; next_tag(&tags, &tag, &value);)
		if (tag == DT_NEEDED)
			add_string(dynamic, &binary->needed, value, LIMIT_PATH_LENGTH);
	find_tag(dynamic, DT_FLAGS, &flags);
	find_tag(dynamic, DT_FLAGS_1, &more_flags);
	binary->bind_now = (flags & DF_BIND_NOW) || (more_flags & DF_1_NOW) || find_tag(dynamic, DT_BIND_NOW, &unused);
	binary->no_default_folders = more_flags & DF_1_NODEFLIB;
	/* Older linkers set no flag. The C library has an interpreter too, but also a soname. */
	if ((more_flags & DF_1_PIE) || (binary->interpreter && !binary->soname))
		binary->format = BINARY_PROGRAM;
}

/* Version tables are chains, each link giving the distance to the next. False at the end. */
static bool follow(struct dynamic *dynamic, struct cursor *link, const struct cursor *read, uint32_t distance)
{
	dynamic->whole &= cursor_ok(read) && ++dynamic->names <= LIMIT_ELF_NAMES;
	*link = cursor_slice(link, distance, link->size - MIN(distance, link->size));
	return distance && dynamic->whole;
}

static void read_needed_versions(struct dynamic *dynamic, struct cursor link, struct strings *versions)
{
	struct cursor in;

	do {
		in = link;
		cursor_skip(&in, sizeof(Elf64_Word));
		uint16_t flags = cursor_u16(&in);

		cursor_skip(&in, sizeof(Elf64_Half));
		uint32_t name = cursor_u32(&in);

		if (cursor_ok(&in) && !(flags & VER_FLG_WEAK))
			add_string(dynamic, versions, name, LIMIT_NAME_LENGTH);
	} while (follow(dynamic, &link, &in, cursor_u32(&in)));
}

static void read_version_needs(struct dynamic *dynamic)
{
	struct cursor link, in;

	if (!find_table(dynamic, DT_VERNEED, &link))
		return;
	do {
		in = link;
		cursor_skip(&in, sizeof(Elf64_Half));
		uint16_t count = cursor_u16(&in);
		struct version_need need = {.file = take_string(dynamic, cursor_u32(&in), LIMIT_PATH_LENGTH)};
		struct cursor first = link;

		if (follow(dynamic, &first, &in, cursor_u32(&in)) && count)
			read_needed_versions(dynamic, first, &need.versions);
		if (need.file && need.versions.count)
			vec_push(dynamic->arena, &dynamic->binary->version_needs, need);
	} while (follow(dynamic, &link, &in, cursor_u32(&in)));
}

/* The base definition counts: the loader matches it too, and CUDA's libraries name their version after themselves. */
static void read_version_definitions(struct dynamic *dynamic)
{
	struct cursor link, in;

	if (!find_table(dynamic, DT_VERDEF, &link))
		return;
	do {
		in = link;
		cursor_skip(&in, offsetof(Elf64_Verdef, vd_aux));
		struct cursor first = cursor_slice(&link, cursor_u32(&in), sizeof(Elf64_Verdaux));
		const char *name = take_string(dynamic, cursor_u32(&first), LIMIT_NAME_LENGTH);

		dynamic->whole &= cursor_ok(&first);
		if (dynamic->whole)
			strings_add(dynamic->arena, &dynamic->binary->version_definitions, name);
	} while (follow(dynamic, &link, &in, cursor_u32(&in)));
}

/* The GNU hash table gives no count: the last symbol ends the chain of the highest bucket. */
static uint64_t count_by_gnu_hash(struct cursor *in)
{
	uint32_t buckets = cursor_u32(in), first_hashed = cursor_u32(in), filter_words = cursor_u32(in);
	uint64_t last = 0;

	cursor_skip(in, sizeof(uint32_t) + (uint64_t)filter_words * sizeof(uint64_t));
	for (uint32_t i = 0; i < buckets && cursor_ok(in); i++) {
		uint32_t start = cursor_u32(in);

		last = MAX(last, start);
	}
	if (last < first_hashed)
		return first_hashed;
	cursor_skip(in, (last - first_hashed) * sizeof(uint32_t));
	while (!(cursor_u32(in) & 1) && cursor_ok(in))
		last++;
	return last + 1;
}

static uint64_t count_symbols(struct dynamic *dynamic)
{
	struct elf_section section;
	struct cursor table;
	uint64_t count = 0;

	for (size_t i = 0; elf_section(dynamic->layout, i, &section); i++)
		if (section.type == SHT_DYNSYM)
			return section.size / sizeof(Elf64_Sym);
	if (find_table(dynamic, DT_HASH, &table)) {
		cursor_skip(&table, sizeof(uint32_t));
		count = cursor_u32(&table);
	} else if (find_table(dynamic, DT_GNU_HASH, &table)) {
		count = count_by_gnu_hash(&table);
	}
	dynamic->whole &= cursor_ok(&table);
	return count;
}

static void read_symbol(struct dynamic *dynamic, struct cursor *in)
{
	struct binary *binary = dynamic->binary;
	uint32_t index = cursor_u32(in);
	struct cursor bytes = string_bytes(dynamic, index);
	unsigned binding = ELF64_ST_BIND(cursor_u8(in));

	cursor_skip(in, 1);
	bool defined = cursor_u16(in) != SHN_UNDEF;

	cursor_skip(in, sizeof(Elf64_Addr) + sizeof(Elf64_Xword));
	dynamic->whole &= cursor_ok(in) && binary->imports.count + binary->exports.count < LIMIT_CUDA_SYMBOLS;
	dynamic->whole &=
		cursor_ok(&bytes) || excerpt_thinned(dynamic->layout->file, end_of(dynamic->strings_offset, index));
	if (!dynamic->whole || binding == STB_LOCAL || (!defined && binding == STB_WEAK) ||
	    !is_cuda_symbol((const char *)bytes.bytes, bytes.size))
		return;
	const char *name = cursor_string_at(&bytes, 0, LIMIT_NAME_LENGTH);

	if (name)
		vec_push(dynamic->arena, defined ? &binary->exports : &binary->imports,
			 arena_string(dynamic->arena, name));
}

static void read_symbols(struct dynamic *dynamic)
{
	struct cursor in;

	if (!find_table(dynamic, DT_SYMTAB, &in))
		return;
	for (uint64_t left = count_symbols(dynamic); left && dynamic->whole; left--)
		read_symbol(dynamic, &in);
	strings_sort(&dynamic->binary->imports);
	strings_sort(&dynamic->binary->exports);
}

static void read_interpreter(struct dynamic *dynamic)
{
	struct elf_segment segment;

	if (!elf_find_segment(dynamic->layout, PT_INTERP, &segment))
		return;
	struct cursor bytes = excerpt_at(dynamic->layout->file, segment.offset, segment.size);

	dynamic->binary->interpreter = arena_string(dynamic->arena, cursor_string_at(&bytes, 0, LIMIT_PATH_LENGTH));
	dynamic->whole &= dynamic->binary->interpreter != NULL;
}

bool elf_read_dynamic(struct arena *arena, const struct elf_layout *layout, struct binary *binary)
{
	struct dynamic dynamic = {.arena = arena, .layout = layout, .binary = binary, .whole = true};
	struct elf_segment segment;
	uint64_t strings;

	read_interpreter(&dynamic);
	if (!elf_find_segment(layout, PT_DYNAMIC, &segment))
		return dynamic.whole && (cursor_ok(&layout->segments) || !layout->header.segment_count);
	dynamic.tags = excerpt_at(layout->file, segment.offset, MIN(segment.size, LIMIT_ELF_TABLE));
	if (!find_tag(&dynamic, DT_STRTAB, &strings) || !elf_offset_of(layout, strings, &dynamic.strings_offset))
		return false;
	read_tags(&dynamic);
	read_version_needs(&dynamic);
	read_version_definitions(&dynamic);
	read_symbols(&dynamic);
	return dynamic.whole;
}
