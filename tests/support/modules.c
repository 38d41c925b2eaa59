#include "support/modules.h"

#include <elf.h>
#include <lz4.h>
#include <string.h>

#include "base/target.h"
#include "base/version.h"

/* Offsets and flags in the headers of a module and of its entries. */
enum {
	MODULE_HEADER = 16,
	MODULE_SIZE = 8,
	ENTRY_HEADER_SIZE = 4,
	ENTRY_PAYLOAD_SIZE = 8,
	ENTRY_PACKED_SIZE = 16,
	ENTRY_MINOR = 24,
	ENTRY_MAJOR = 26,
	ENTRY_SM = 28,
	ENTRY_FLAGS = 40,
	ENTRY_UNPACKED_SIZE = 56,
	FLAGS_LINUX_64 = 0x11,
	FLAG_LZ4 = 0x2000,
	FLAG_ZSTD = 0x8000,
	FLAG_EXACT = 0x100000,
	FLAG_FAMILY = 0x200000,
};

struct wish {
	struct version toolkit, isa;
	struct target target;
	bool ptx, kernel;
	uint64_t compression;
};

struct bytes real_module(const char *name)
{
	return bytes_read(test_printf(DRIVER_TRUTH "/modules/%s", name));
}

struct bytes real_program_modules(const char *name)
{
	return bytes_read(test_printf(DRIVER_TRUTH "/programs/%s.nv_fatbin", name));
}

static void store(char *bytes, size_t offset, size_t width, uint64_t value)
{
	for (size_t i = 0; i < width; i++)
		bytes[offset + i] = (char)(value >> 8 * i);
}

/* Overwrites every `old` with `new`, filled up with spaces so that nothing moves. */
static void overwrite(char *bytes, size_t size, const char *old, const char *new)
{
	size_t length = strlen(old);
	const char *filled = test_printf("%-*s", (int)length, new);

	if (strlen(new) > length || !memmem(bytes, size, old, length))
		test_abort("cannot put '%s' in place of '%s'", new, old);
	for (size_t at = 0; at + length <= size; at++)
		if (memcmp(bytes + at, old, length) == 0)
			memcpy(bytes + at, filled, length);
}

/* From the release history in NVIDIA's PTX ISA manual. */
static struct version isa_of(struct version toolkit)
{
	uint32_t major = toolkit.field[0];
	uint32_t minor = toolkit.field[1];

	if (major == 10)
		return version_of(6, minor + 3);
	if (major == 12 && minor >= 6)
		return version_of(8, minor - 1);
	return version_of(major < 10 ? major - 3 : major - 4, minor);
}

static const char *target_text(struct target target)
{
	return test_printf("sm_%u%s", target.sm, target_suffix_name(target.suffix));
}

static struct bytes derive_ptx(const struct wish *wish)
{
	const char *real = real_module("cuda12.4-compute_80.ptx").data;
	const char *body = wish->kernel ? strstr(real, ".address_size") : ".address_size 64\n";

	return bytes_of(test_printf("\n.version %s\n.target %s\n%s", version_string(wish->isa),
				    target_text(wish->target), body));
}

static struct bytes derive_cubin(const struct wish *wish)
{
	unsigned sm = wish->target.sm;
	bool has_notes = wish->toolkit.field[0] >= 13 || sm >= 100;
	struct bytes real = real_module(has_notes ? "cuda13.0-sm_90.cubin" : "cuda12.4-sm_80.cubin");
	char *cubin = arena_bytes(test_arena(), real.data, real.size);
	size_t flags = offsetof(Elf64_Ehdr, e_flags);

	if (has_notes) {
		store(cubin, flags + 1, 1, sm);
		overwrite(cubin, real.size, "13.0", version_string(wish->toolkit));
		overwrite(cubin, real.size, "-arch sm_90 -m 64", test_printf("-arch %s", target_text(wish->target)));
	} else {
		store(cubin, flags, 4, sm << 16 | (wish->target.suffix == SUFFIX_EXACT ? 0xd00U : 0x500U) | sm);
		store(cubin, offsetof(Elf64_Ehdr, e_version), 4, wish->toolkit.field[0] * 10 + wish->toolkit.field[1]);
	}
	if (!wish->kernel)
		overwrite(cubin, real.size, ".text.", ".data.");
	return (struct bytes){cubin, real.size};
}

static struct bytes pack(struct bytes plain, uint64_t compression)
{
	if (compression != FLAG_LZ4)
		return compression == FLAG_ZSTD ? bytes_zstd(plain) : plain;
	int room = LZ4_compressBound((int)plain.size);
	char *packed = arena_alloc(test_arena(), (size_t)room, 1);

	return (struct bytes){packed, (size_t)LZ4_compress_default(plain.data, packed, (int)plain.size, room)};
}

static void add_entry(struct text *module, const struct wish *wish)
{
	static const uint64_t suffix_flags[] = {[SUFFIX_EXACT] = FLAG_EXACT, [SUFFIX_FAMILY] = FLAG_FAMILY};
	const char *real = real_module(wish->ptx ? "cuda13.0-compute_90.fatbin" : "cuda13.0-sm_90.fatbin").data;
	size_t header_size = (unsigned char)real[MODULE_HEADER + ENTRY_HEADER_SIZE];
	char *header = arena_bytes(test_arena(), real + MODULE_HEADER, header_size);
	struct bytes plain = wish->ptx ? bytes_join(derive_ptx(wish), (struct bytes){"", 1}) : derive_cubin(wish);
	struct bytes payload = pack(plain, wish->compression);

	store(header, ENTRY_PAYLOAD_SIZE, 8, (payload.size + 7) / 8 * 8);
	store(header, ENTRY_PACKED_SIZE, 4, wish->compression ? payload.size : 0);
	store(header, ENTRY_UNPACKED_SIZE, 8, wish->compression ? plain.size : 0);
	store(header, ENTRY_MINOR, 2, wish->ptx ? wish->isa.field[1] : (unsigned char)plain.data[EI_ABIVERSION]);
	store(header, ENTRY_MAJOR, 2, wish->ptx ? wish->isa.field[0] : 1);
	store(header, ENTRY_SM, 4, wish->target.sm);
	store(header, ENTRY_FLAGS, 8, FLAGS_LINUX_64 | wish->compression | suffix_flags[wish->target.suffix]);
	text_append(module, header, header_size);
	text_append(module, payload.data, payload.size);
	pad_text(module, 8);
}

static struct wish read_wish(const char *toolkit, const char *word, bool kernel)
{
	struct wish wish = {.ptx = string_starts(word, "compute_"), .kernel = kernel};
	const char *number = string_after(word, wish.ptx ? "compute_" : "sm_");
	const char *rest = number ? target_read(number, &wish.target) : NULL;

	if (!rest || !version_parse(toolkit, &wish.toolkit))
		test_abort("no such toolkit and target: %s %s", toolkit, word);
	wish.toolkit = version_cut(wish.toolkit, 2);
	wish.isa = *rest == '@' ? version_prefix(rest + 1) : isa_of(wish.toolkit);
	if (string_ends(rest, ":lz4"))
		wish.compression = FLAG_LZ4;
	else if (string_ends(rest, ":zstd"))
		wish.compression = FLAG_ZSTD;
	else if (strchr(rest, ':'))
		test_abort("no such compression: %s", word);
	return wish;
}

static struct bytes derive_module(const char *toolkit, const char *targets, bool kernel)
{
	struct strings words = test_words(targets);
	auto_text struct text module = {0};

	text_append(&module, real_module("cuda13.0-sm_90.fatbin").data, MODULE_HEADER);
	vec_each(word, &words) {
		struct wish wish = read_wish(toolkit, *word, kernel);

		add_entry(&module, &wish);
	}
	store(module.bytes, MODULE_SIZE, 8, module.length - MODULE_HEADER);
	return bytes_take(&module);
}

struct bytes module_for(const char *toolkit, const char *targets)
{
	return derive_module(toolkit, targets, true);
}

struct bytes kernelless_module_for(const char *toolkit, const char *targets)
{
	return derive_module(toolkit, targets, false);
}
