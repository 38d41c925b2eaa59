/* Archives inside a layer. */
#include <string.h>

#include "base/limits.h"
#include "support/archives.h"
#include "support/elf_writer.h"
#include "support/memory_layer.h"
#include "support/modules.h"
#include "support/suite.h"

static struct bytes pack_with(enum pack_format format, const char *name, struct bytes first)
{
	struct pack *pack = pack_new(format);

	pack_file(pack, name, first);
	pack_file(pack, "linux-x86_64/libk.so", elf_library(.modules = module_for("12.4", "sm_80")));
	return pack_finish(pack);
}

static struct bytes small_zip(void)
{
	return pack_with(PACK_ZIP, "Main.class", bytes_of("code"));
}

static const struct {
	const char *path, *script;
} programs[] = {
	{"/a.jar", ""},
	{"/a-1-py3-none-any.whl", ""},
	{"/tool", "#!/usr/bin/env python3\n"},
	{"/a.jar", "#!/bin/bash\nexec java -jar $0\n"},
};

START_TEST(reads_the_libraries_of_a_packed_program)
{
	const struct content *content =
		content_of(programs[_i].path, bytes_join(bytes_of(programs[_i].script), small_zip()));

	ck_assert(content->packed == PACKED_PROGRAM && !content->members_unread && !content->python);
	ck_assert_uint_eq(content->members.count, 1);
	ck_assert_str_eq(content->members.items[0].name, "linux-x86_64/libk.so");
	ck_assert_uint_eq(content->members.items[0].binary->modules.items[0].codes.items[0].target.sm, 80);
}
END_TEST

START_TEST(only_names_other_archives)
{
	struct bytes tar = pack_with(PACK_PAX, "a", bytes_of("a"));
	const struct content *weights = content_of("/model.pth", small_zip());

	ck_assert(weights->packed == PACKED_ZIP && !weights->members.count);
	ck_assert_int_eq(content_of("/data", tar)->packed, PACKED_TAR);
	ck_assert_int_eq(content_of("/env.tar.gz", bytes_gzip(tar))->packed, PACKED_TAR);
	ck_assert_int_eq(content_of("/app", elf_program(.sections = {{"pydata", tar}}))->packed, PACKED_PYINSTALLER);
	ck_assert_int_eq(content_of("/app", elf_program())->packed, PACKED_NONE);
}
END_TEST

START_TEST(says_why_a_program_may_have_more_libraries)
{
	struct bytes zeros = {arena_alloc(test_arena(), MIB(8), 1), MIB(8)};

	ck_assert_pstr_eq(content_of("/a.war", pack_with(PACK_ZIP, "lib/b.jar", small_zip()))->members_unread,
			  "it holds other archives, such as lib/b.jar");
	ck_assert_pstr_eq(
		content_of("/a.jar", pack_with(PACK_ZIP, "libz.so", elf_library(.modules = zeros)))->members_unread,
		"it unpacks to more than can be read");
}
END_TEST

START_TEST(a_zip_cut_before_its_directory_never_looks_whole)
{
	struct bytes zip = small_zip();
	size_t directory = (size_t)((const char *)memmem(zip.data, zip.size, "PK\1\2", 4) - zip.data);

	for (size_t size = 4; size <= directory; size++)
		ck_assert_msg(content_of("/a.jar", (struct bytes){zip.data, size})->members_unread, "cut to %zu", size);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("scan_packed", &tests);

	tcase_add_loop_test(tests, reads_the_libraries_of_a_packed_program, 0, ARRAY_LENGTH(programs));
	tcase_add_test(tests, only_names_other_archives);
	tcase_add_test(tests, says_why_a_program_may_have_more_libraries);
	tcase_add_test(tests, a_zip_cut_before_its_directory_never_looks_whole);
	return suite;
}
