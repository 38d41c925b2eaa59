/*
 * Programs packed into jars, pex files and other archives. The commands follow the manuals of java and python. A real
 * H100 refuses a module for sm_80 alone with error 209.
 */
#include "support/archives.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/suite.h"
#include "support/toolkit.h"

#define H100 "H100", "550.54.15"
#define MEMBER "linux-x86_64/libk.so"

static struct bytes archive_of(enum pack_format format, const char *name, struct bytes bytes)
{
	struct pack *pack = pack_new(format);

	pack_file(pack, name, bytes);
	return pack_finish(pack);
}

static struct bytes kernels_for(const char *target)
{
	return elf_library(.static_runtime = true, .modules = module_for("12.4", target));
}

static struct recipe *image_with_tools(void)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_python(image);
	recipe_step(image, "COPY . /");
	install_program(image, "/usr/bin/java", .needed = "libc.so.6");
	install_program(image, "/usr/bin/tar", .needed = "libc.so.6");
	install_program(image, "/usr/bin/pip", .needed = "libc.so.6");
	install_program(image, APPLICATION, .static_runtime = true, .modules = module_for("12.4", "sm_90"));
	image->working_folder = "/app";
	return image;
}

static const struct {
	const char *path, *command;
	bool reached;
} starts[] = {
	{"/app/a.jar", "java -jar a.jar", true},
	{"/app/a.jar", "env java -Xmx1g --add-opens java.base/java.nio=ALL-UNNAMED -jar -ea /app/a.jar", true},
	{"/app/a.jar", "java $(cat options) -jar *.jar", true},
	{"/app/a.jar", "java -cp /absent:a.jar Main", true},
	{"/app/lib/a.jar", "java --class-path='lib/*' Main", true},
	{"/app/lib/a.jar", "java -p lib -m app/Main", true},
	{"/app/a.jar", "CLASSPATH=/app/a.jar java Main", true},
	{"/app/a.pex", "python3 -u a.pex", true},
	{"/app/a.egg", "PYTHONPATH=a.egg python3", true},
	{SITE_PACKAGES "/a.egg", "python3", true},
	{"/app/a.whl", "pip install /app/*.whl && python3", true},
	{"/app/a.jar", "/app/server a.jar", false},
	{"/app/a.jar", "java -cp /app Main -jar a.jar", false},
	{"/app/a.jar", "CLASSPATH=a.jar java -jar other.jar", false},
	{"/app/lib/a.jar", "java -cp lib Main", false},
	{"/app/a.whl", "python3 -c pass a.whl", false},
};

START_TEST(members_count_if_the_start_reaches_the_archive)
{
	struct recipe *broken = image_with_tools(), *mended = image_with_tools();

	recipe_file(broken, starts[_i].path, archive_of(PACK_ZIP, MEMBER, kernels_for("sm_80")));
	recipe_file(mended, starts[_i].path, archive_of(PACK_ZIP, MEMBER, kernels_for("sm_90")));
	if (starts[_i].reached)
		assert_fails(check(broken, H100, .entrypoint = starts[_i].command), "no-kernel-image", 209,
			     .path = test_printf("%s!/" MEMBER, starts[_i].path));
	assert_passes(check(starts[_i].reached ? mended : broken, H100, .entrypoint = starts[_i].command));
}
END_TEST

START_TEST(a_pex_file_runs_by_itself)
{
	struct recipe *image = image_with_tools();
	struct bytes zip = archive_of(PACK_ZIP, MEMBER, kernels_for("sm_80"));

	recipe_file(image, "/app/tool", bytes_join(bytes_of("#!/usr/bin/env python3\n"), zip));
	recipe_entrypoint(image, "/app/tool");
	assert_fails(check(image, H100), "no-kernel-image", 209, .path = "/app/tool!/" MEMBER);
}
END_TEST

START_TEST(the_wheels_in_a_pex_file_are_packages)
{
	struct recipe *image = image_with_tools();
	struct pack *pex = pack_new(PACK_ZIP);

	pack_file(pex, ".deps/My_Ops-1.0-py3-none-any.whl/ops/libk.so", kernels_for("sm_90"));
	pack_file(pex, ".deps/My_Ops-1.0-py3-none-any.whl/ops/one.fatbin", module_for("12.4", "sm_80"));
	recipe_file(image, "/app/a.pex", pack_finish(pex));
	recipe_entrypoint(image, "python3 a.pex");
	assert_passes(check(image, H100));
	assert_finding(check(image, "T4", "550.54.15"), "no-kernel-image", 209, .path = "/app/a.pex!/**/libk.so");
}
END_TEST

static struct recipe *java_image(struct bytes jar)
{
	struct recipe *image = image_with("/app/a.jar", jar);

	install_program(image, "/usr/bin/java", .needed = "libc.so.6");
	recipe_entrypoint(image, "java -jar /app/a.jar");
	return image;
}

START_TEST(members_find_libraries_in_jars_and_in_the_image)
{
	struct bytes user = elf_library(.needed = "libcudart.so.12", .modules = module_for("12.4", "sm_90"));
	struct bytes runtime = elf_library(.soname = "libcudart.so.12");
	struct recipe *image = java_image(archive_of(PACK_ZIP, MEMBER, user));
	struct pack *both = pack_new(PACK_ZIP);

	assert_fails(check(image, H100), "missing-library", .says = "libcudart.so.12");
	install_cudart(image, "12.4", FOR_SERVERS);
	assert_passes(check(image, H100));
	pack_file(both, MEMBER, user);
	pack_file(both, "cuda/libcudart.so.12", runtime);
	pack_file(both, "linux-aarch64/libk.so", elf_library(.cpu = CPU_ARM64, .modules = module_for("12.4", "sm_87")));
	image = java_image(pack_finish(both));
	assert_passes(check(image, H100));
	assert_fails(check(image, "H100", "520.61.05"), "driver-too-old", 35);
}
END_TEST

/* H2O 3.40's libxgboost4j_gpu.so needs it, and has no run path. */
START_TEST(java_has_loaded_its_virtual_machine)
{
	struct bytes user =
		elf_library(.needed = "libjvm.so", .static_runtime = true, .modules = module_for("12.4", "sm_90"));
	struct recipe *image = java_image(archive_of(PACK_ZIP, MEMBER, user));

	install_library(image, "/usr/lib/jvm/default/lib/server", "libjvm.so", .soname = "libjvm.so");
	assert_passes(check(image, H100));
}
END_TEST

START_TEST(one_of_several_builds_in_a_jar_is_enough)
{
	struct pack *jar = pack_new(PACK_ZIP);

	pack_file(jar, "sm_80/libk.so", kernels_for("sm_80"));
	pack_file(jar, "sm_90/libk.so", kernels_for("sm_90"));
	assert_passes(check(java_image(pack_finish(jar)), H100));
}
END_TEST

START_TEST(a_jar_that_is_not_reached_may_be_the_gpu_program)
{
	struct recipe *image = java_image(archive_of(PACK_ZIP, MEMBER, kernels_for("sm_90")));

	assert_warns(check(image, H100, .entrypoint = "bash"), "no-cuda", .path = "/app/a.jar");
}
END_TEST

static const struct {
	const char *path, *member, *command;
	enum pack_format format;
	bool unknown;
} unread[] = {
	{"/app/a.jar", "BOOT-INF/lib/b.jar", "java -jar a.jar", PACK_ZIP, true},
	{"/app/a.zip", "__main__.py", "python3 a.zip", PACK_ZIP, true},
	{"/app/a.tar.xz", "bin/python", "tar xf a.tar.xz -C /env && /env/bin/python", PACK_TAR_XZ, true},
	{"/app/a.tar", "bin/activate", "tar xf a.tar; . bin/activate; python3", PACK_PAX, true},
	{"/app/a.tar", "weights", "tar xf a.tar && /app/server", PACK_PAX, false},
	{"/app/a.zip", "weights", "/app/server --data a.zip", PACK_ZIP, false},
};

START_TEST(other_archives_are_unknown_unless_they_are_data)
{
	struct recipe *image = image_with_tools();

	recipe_file(image, unread[_i].path, archive_of(unread[_i].format, unread[_i].member, bytes_of("x")));
	const struct run *report = check(image, H100, .entrypoint = unread[_i].command);

	assert_verdict(report, unread[_i].unknown ? "unknown" : "pass");
	if (unread[_i].unknown)
		assert_finding(report, "unreadable", .path = unread[_i].path);
}
END_TEST

START_TEST(a_one_file_pyinstaller_program_is_unknown)
{
	struct recipe *image = image_with_tools();

	install_program(image, "/app/tool", .sections = {{"pydata", bytes_of("packed")}});
	recipe_entrypoint(image, "/app/tool");
	const struct run *report = check(image, H100);

	assert_verdict(report, "unknown");
	assert_finding(report, "unreadable", .path = "/app/tool", .says = "PyInstaller");
	recipe_text(image, "/app/_internal/base_library.zip", "");
	assert_passes(check(image, H100));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("packed programs", &tests);

	tcase_add_loop_test(tests, members_count_if_the_start_reaches_the_archive, 0, ARRAY_LENGTH(starts));
	tcase_add_test(tests, a_pex_file_runs_by_itself);
	tcase_add_test(tests, the_wheels_in_a_pex_file_are_packages);
	tcase_add_test(tests, members_find_libraries_in_jars_and_in_the_image);
	tcase_add_test(tests, java_has_loaded_its_virtual_machine);
	tcase_add_test(tests, one_of_several_builds_in_a_jar_is_enough);
	tcase_add_test(tests, a_jar_that_is_not_reached_may_be_the_gpu_program);
	tcase_add_loop_test(tests, other_archives_are_unknown_unless_they_are_data, 0, ARRAY_LENGTH(unread));
	tcase_add_test(tests, a_one_file_pyinstaller_program_is_unknown);
	return suite;
}
