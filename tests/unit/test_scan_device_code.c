/* The expected targets are those that nvcc was asked for, which the fixtures' names give. */
#include <glob.h>

#include "base/limits.h"
#include "base/path.h"
#include "support/elf_writer.h"
#include "support/memory_layer.h"
#include "support/modules.h"
#include "support/suite.h"

static const struct binary *binary_of(struct bytes bytes)
{
	const struct binary *binary = content_of("/file", bytes)->binary;

	ck_assert_ptr_nonnull(binary);
	return binary;
}

/* Each set as "SECTION COUNT x TARGETS", with "idle" after one that has no kernels. */
static const char *sets_of(struct bytes bytes)
{
	static const char *const kinds[] = {
		[CODE_CUBIN] = "cubin", [CODE_PTX] = "ptx", [CODE_LTO] = "lto", [CODE_OTHER] = "other"};
	const struct binary *binary = binary_of(bytes);
	auto_text struct text out = {0};

	vec_each(set, &binary->modules) {
		text_printf(&out, "%s%s%s%u x", out.length ? "; " : "", set->section, *set->section ? " " : "",
			    set->count);
		vec_each(code, &set->codes)
			text_printf(&out, " %s%u%s", kinds[code->kind], code->target.sm,
				    target_suffix_name(code->target.suffix));
		text_add(&out, set->has_kernels ? "" : " idle");
	}
	if (binary->unread)
		text_add(&out, " (unread)");
	return test_printf("%s", text_string(&out));
}

static struct bytes changed(struct bytes bytes, size_t offset, uint64_t value, size_t width)
{
	char *copy = arena_bytes(test_arena(), bytes.data, bytes.size);

	memcpy(copy + offset, &value, width);
	return (struct bytes){copy, bytes.size};
}

/* A module of one entry, with that entry's payload made larger. */
static struct bytes grown(struct bytes module, size_t extra)
{
	uint64_t size, payload;

	memcpy(&size, module.data + 8, sizeof(size));
	memcpy(&payload, module.data + 24, sizeof(payload));
	module = changed(changed(module, 8, size + extra, 8), 24, payload + extra, 8);
	return bytes_join(module, (struct bytes){arena_alloc(test_arena(), extra, 1), extra});
}

static const struct {
	const char *name, *sets, *toolkit;
	enum binary_format format;
} bare_files[] = {
	{"cuda12.4-sm_70+sm_75+sm_80+sm_86.fatbin", "1 x cubin70 cubin75 cubin80 cubin86", "12.4", BINARY_FATBIN},
	{"cuda12.9-sm_120f.fatbin", "1 x cubin120f", "12.9", BINARY_FATBIN},
	{"cuda12.9-compute_100f.fatbin", "1 x ptx100f", "unknown", BINARY_FATBIN},
	{"cuda13.0-sm_90a.fatbin", "1 x cubin90a", "13.0", BINARY_FATBIN},
	{"cuda13.0-sm_90-debug.fatbin", "1 x cubin90", "13.0", BINARY_FATBIN},
	{"cuda13.0-lto_90.fatbin", "1 x lto90", "unknown", BINARY_FATBIN},
	{"cuda12.4-sm_80.cubin", "1 x cubin80", "12.4", BINARY_CUBIN},
	{"cuda12.4-sm_90a.cubin", "1 x cubin90a", "12.4", BINARY_CUBIN},
	{"cuda12.9-sm_100a.cubin", "1 x cubin100a", "12.9", BINARY_CUBIN},
	{"cuda13.0-sm_100f.cubin", "1 x cubin100f", "13.0", BINARY_CUBIN},
	{"cuda13.2-sm_90.cubin", "1 x cubin90", "13.2", BINARY_CUBIN},
	{"cuda12.4-compute_90a.ptx", "1 x ptx90a", "unknown", BINARY_PTX},
};

START_TEST(reads_bare_files)
{
	struct bytes bytes = real_module(bare_files[_i].name);
	const struct binary *binary = binary_of(bytes);

	ck_assert_str_eq(sets_of(bytes), bare_files[_i].sets);
	ck_assert_str_eq(test_printf("%s", version_string(binary->toolkit)), bare_files[_i].toolkit);
	ck_assert_int_eq(binary->format, bare_files[_i].format);
	ck_assert_int_eq(binary->cpu, CPU_UNKNOWN);
	ck_assert_uint_eq(binary->modules.items[0].size, bytes.size);
}
END_TEST

START_TEST(every_real_module_is_whole_and_has_its_kernel)
{
	glob_t found;

	ck_assert_int_eq(glob(DRIVER_TRUTH "/modules/*", 0, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *sets = sets_of(bytes_read(found.gl_pathv[i]));

		ck_assert_msg(string_starts(sets, "1 x ") && !strpbrk(sets, ";(") && !strstr(sets, "idle"), "%s: %s",
			      path_name(found.gl_pathv[i]), sets);
	}
	globfree(&found);
}
END_TEST

START_TEST(no_target_before_sm_90_has_a_suffix)
{
	ck_assert_str_eq(sets_of(changed(real_module("cuda12.4-sm_52.fatbin"), 16 + 42, 0x10, 1)), "1 x cubin52");
	ck_assert_str_eq(sets_of(changed(real_module("cuda12.4-sm_90a.cubin"), 48, 60, 1)), "1 x cubin60");
}
END_TEST

START_TEST(reads_isa_and_compression)
{
	const struct binary *lz4 = binary_of(real_module("cuda12.4-sm_90+compute_90-lz4.fatbin"));
	const struct binary *zstd = binary_of(real_module("cuda13.0-sm_90+compute_90-zstd.fatbin"));

	vec_each(code, &lz4->modules.items[0].codes) {
		ck_assert_int_eq(code->compression, COMPRESSION_LZ4);
		ck_assert_int_eq(version_compare(code->isa, version_prefix(code->kind == CODE_PTX ? "8.4" : "")), 0);
	}
	vec_each(code, &zstd->modules.items[0].codes)
		ck_assert_int_eq(code->compression, COMPRESSION_ZSTD);
	/* Only the unpacked cubin tells these. */
	ck_assert_int_eq(version_compare(lz4->toolkit, version_of(12, 4)), 0);
	ck_assert_int_eq(version_compare(zstd->toolkit, version_of(13, 0)), 0);
}
END_TEST

START_TEST(tells_link_modules_and_thrust_from_kernels)
{
	ck_assert_str_eq(sets_of(real_program_modules("cuda13.0-sm_90")), "1 x cubin90 idle; 1 x cubin90");
	ck_assert_str_eq(sets_of(real_program_modules("cuda13.0-sm_80-linked-debug-all-major")),
			 "1 x cubin75 cubin80 cubin90 cubin100 cubin110 cubin120 idle; 1 x cubin80");
	ck_assert_ptr_nonnull(strstr(sets_of(real_program_modules("cuda13.0-sm_80-with-thrust-only-all-major")),
				     "ptx120 cubin120 idle"));
}
END_TEST

static const char *const lone_targets[] = {"sm_80",      "sm_80:lz4",      "sm_80:zstd",
					   "compute_80", "compute_80:lz4", "compute_80:zstd"};

START_TEST(a_link_module_after_real_ones_is_still_set_apart)
{
	struct bytes real = module_for("12.4", lone_targets[_i]),
		     idle = kernelless_module_for("12.4", lone_targets[_i]);
	const char *code = lone_targets[_i][0] == 's' ? "cubin80" : "ptx80";

	ck_assert_str_eq(sets_of(bytes_join(bytes_join(real, idle), real)),
			 test_printf("2 x %s; 1 x %s idle", code, code));
}
END_TEST

START_TEST(an_entry_that_cannot_be_unpacked_counts_as_kernels)
{
	struct bytes idle = kernelless_module_for("13.0", "sm_90:zstd");
	uint32_t header_size;

	memcpy(&header_size, idle.data + 20, sizeof(header_size));
	ck_assert_str_eq(sets_of(changed(idle, 16 + header_size, 0, 4)), "1 x cubin90");
}
END_TEST

START_TEST(an_entry_longer_than_its_header_says_counts_as_kernels)
{
	struct bytes module = module_for("13.0", _i ? "compute_90:zstd" : "compute_90:lz4");

	/* That many bytes hold the version and the target, and end before the kernel. */
	ck_assert_str_eq(sets_of(changed(module, 16 + 56, 40, 8)), "1 x ptx90");
}
END_TEST

START_TEST(a_module_that_could_not_be_followed_is_reported_in_any_section)
{
	struct bytes good = module_for("12.4", "sm_80"), one = module_for("12.4", "compute_90:lz4");
	struct bytes large = grown(good, 3 << 20);
	auto_text struct text crowded = {0};

	/* Its only entry ends early, and holds the good module. */
	large = changed(changed(large, 8, large.size + good.size + 64, 8), 24, large.size + good.size - 256, 8);
	large = bytes_join(bytes_join((struct bytes){large.data, large.size - 1024}, good),
			   bytes_of(test_printf("%2048s", "")));
	ck_assert_str_eq(sets_of(elf_library(.sections = {{".data", large}})), " (unread)");

	text_append(&crowded, one.data, 16);
	for (size_t i = 0; i <= LIMIT_MODULE_ENTRIES; i++)
		text_append(&crowded, one.data + 16, one.size - 16);
	one = changed((struct bytes){crowded.bytes, crowded.length}, 8, crowded.length - 16, 8);
	ck_assert_str_eq(sets_of(elf_library(.sections = {{".data", one}})), " (unread)");
}
END_TEST

START_TEST(finds_modules_in_any_section_at_any_alignment)
{
	struct bytes module = module_for("12.4", "sm_80"), odd = bytes_join(bytes_of("odd"), module);
	struct bytes file = elf_library(.modules = bytes_join(module, module),
					.sections = {{".ldata", odd}, {"__nv_relfatbin", module}});
	const struct module_set *in_data = &binary_of(file)->modules.items[1];

	ck_assert_str_eq(sets_of(file), ".nv_fatbin 2 x cubin80; .ldata 1 x cubin80; __nv_relfatbin 1 x cubin80");
	ck_assert_uint_eq(in_data->size, module.size);
	ck_assert_mem_eq(file.data + in_data->offset, module.data, module.size);
}
END_TEST

START_TEST(a_false_magic_is_no_module_and_hides_none)
{
	struct bytes module = module_for("12.4", "sm_80"), header = {module.data, 16}, opening = {module.data, 96};
	struct bytes decoys[] = {{module.data, 4},
				 header,
				 changed(header, 8, UINT64_MAX, 8),
				 changed(opening, 8, module.size + 64, 8),
				 changed(changed(opening, 8, 1 << 30, 8), 24, 1 << 29, 8)};

	array_each(decoy, decoys) {
		struct bytes data = bytes_join(*decoy, bytes_join(bytes_of("text"), module_for("12.4", "sm_90 sm_86")));

		ck_assert_str_eq(sets_of(elf_library(.sections = {{".data", data}})), ".data 1 x cubin90 cubin86");
	}
}
END_TEST

START_TEST(damage_in_the_fatbin_section_is_reported)
{
	struct bytes good = module_for("12.4", "sm_80"), other = module_for("12.4", "sm_90");
	struct bytes damaged[] = {changed(other, 0, 0x58, 1),
				  changed(other, 8, other.size, 8),
				  changed(other, 20, 7, 4),
				  {other.data, 40}};

	array_each(bad, damaged) {
		ck_assert_str_eq(sets_of(elf_library(.modules = bytes_join(good, *bad))),
				 ".nv_fatbin 1 x cubin80 (unread)");
		ck_assert_str_eq(sets_of(elf_library(.modules = bytes_join(*bad, good))),
				 ".nv_fatbin 1 x cubin80 (unread)");
	}
	ck_assert_str_eq(sets_of(elf_library(.modules = bytes_join(good, (struct bytes){"\0\0\0\0\0\0\0", 8}))),
			 ".nv_fatbin 1 x cubin80");
}
END_TEST

START_TEST(a_large_module_is_passed_over_but_names_its_toolkit)
{
	struct bytes large = grown(real_module("cuda13.2-sm_90.fatbin"), 3 << 20);
	struct bytes file = elf_library(.needed = "libc.so.6", .modules = bytes_join(large, large));

	ck_assert_str_eq(sets_of(file), ".nv_fatbin 2 x cubin90");
	ck_assert_int_eq(version_compare(binary_of(file)->toolkit, version_of(13, 2)), 0);
	ck_assert_str_eq(sets_of((struct bytes){large.data, large.size - 1}), " (unread)");
}
END_TEST

START_TEST(reads_ptx_as_people_save_it)
{
	ck_assert_str_eq(sets_of(bytes_of("\xef\xbb\xbf/* a */\r\n.version 8.0 // b\r\n.target debug, sm_86\r\n"
					  ".visible .entry\tk()\r\n{ret;}\r\n")),
			 "1 x ptx86");
	ck_assert_str_eq(sets_of(bytes_of(".version 8.0\n.target sm_86\n.func f() {ret;}\n")), "1 x ptx86 idle");
	ck_assert_int_eq(content_of("/a.s", bytes_of(".version 8.0\n.text\n"))->kind, CONTENT_DATA);
}
END_TEST

START_TEST(static_archives_are_data)
{
	struct bytes archive = bytes_join(bytes_of("!<arch>\n"), elf_library(.modules = module_for("12.4", "sm_80")));

	ck_assert_int_eq(content_of("/liba.a", archive)->kind, CONTENT_DATA);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("scan_device_code", &tests);

	tcase_add_loop_test(tests, reads_bare_files, 0, ARRAY_LENGTH(bare_files));
	tcase_add_test(tests, every_real_module_is_whole_and_has_its_kernel);
	tcase_add_test(tests, no_target_before_sm_90_has_a_suffix);
	tcase_add_test(tests, reads_isa_and_compression);
	tcase_add_test(tests, tells_link_modules_and_thrust_from_kernels);
	tcase_add_loop_test(tests, a_link_module_after_real_ones_is_still_set_apart, 0, ARRAY_LENGTH(lone_targets));
	tcase_add_test(tests, an_entry_that_cannot_be_unpacked_counts_as_kernels);
	tcase_add_loop_test(tests, an_entry_longer_than_its_header_says_counts_as_kernels, 0, 2);
	tcase_add_test(tests, a_module_that_could_not_be_followed_is_reported_in_any_section);
	tcase_add_test(tests, finds_modules_in_any_section_at_any_alignment);
	tcase_add_test(tests, a_false_magic_is_no_module_and_hides_none);
	tcase_add_test(tests, damage_in_the_fatbin_section_is_reported);
	tcase_add_test(tests, a_large_module_is_passed_over_but_names_its_toolkit);
	tcase_add_test(tests, reads_ptx_as_people_save_it);
	tcase_add_test(tests, static_archives_are_data);
	return suite;
}
