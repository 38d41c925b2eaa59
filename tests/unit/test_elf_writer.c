/* Most tests stand on the ELF writer, so binutils checks it. */
#include "support/elf_writer.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/scratch.h"
#include "support/suite.h"

static const struct run *readelf(struct bytes file)
{
	const struct run *run = run_tool("readelf", "--all", "--wide", scratch_file("file", file));

	assert_status(run, 0);
	ck_assert_str_eq(run->err, "");
	return run;
}

START_TEST(readelf_sees_all_of_a_library)
{
	const struct run *run =
		readelf(elf_library(.cpu = CPU_ARM64, .soname = "liba.so.1", .needed = "libb.so.2 libc.so.6",
				    .rpath = "/old", .runpath = "$ORIGIN", .bind_now = true,
				    .version_needs = "libc.so.6:GLIBC_2.17,?GLIBC_2.38 libb.so.2:B_2",
				    .version_definitions = "A_1 A_2", .imports = "take@B_2 ?maybe",
				    .exports = "give@A_2", .modules = module_for("12.4", "sm_80"), .compat_note = "{}",
				    .sections = {{".ldata", bytes_of("data")}}));

	assert_prints(run, "AArch64|Shared object|soname: [liba.so.1]|library: [libb.so.2]|rpath: [/old]|BIND_NOW");
	assert_prints(run, "runpath: [$ORIGIN]|GLIBC_2.38  Flags: WEAK|UND take@B_2|give@@A_2|UND maybe");
	assert_prints(run, ".nv_fatbin|.ldata|NVIDIA Corporation");
}
END_TEST

START_TEST(readelf_sees_programs)
{
	const struct run *dynamic = readelf(elf_program(.needed = "libc.so.6"));
	const struct run *fixed = readelf(elf_program(.is_static = true));

	assert_prints(dynamic, "X86-64|interpreter: /lib64/ld-linux-x86-64.so.2|PIE");
	assert_prints(fixed, "EXEC (Executable file)|no dynamic section");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("elf writer", &tests);

	tcase_add_test(tests, readelf_sees_all_of_a_library);
	tcase_add_test(tests, readelf_sees_programs);
	return suite;
}
