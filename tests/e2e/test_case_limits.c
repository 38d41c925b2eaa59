/* Past a limit on following an image's programs, the verdict is unknown. Just below it, the fault at the far end is
 * found. */
#include "base/limits.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

#define A100 "A100", "550.54.15"
#define STUBS "/opt/stubs"

/* `pattern` for each number below `count`, then `last`. */
static const char *repeated(const char *pattern, size_t count, const char *last)
{
	auto_text struct text all = {0};
	struct strings halves = strings_split(test_arena(), pattern, "#");

	for (size_t i = 0; i < count; i++)
		text_printf(&all, "%s%zu%s", halves.items[0], i, halves.items[1]);
	return test_printf("%s%s", text_string(&all), last);
}

static struct recipe *image_with_a_stub(const char *run_path)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_library(image, STUBS, "libcuda.so.1", .soname = "libcuda.so.1");
	install_application(image, .needed = "libcuda.so.1", .modules = module_for("12.4", "sm_80"), .rpath = run_path);
	return image;
}

static struct recipe *by_library_path(size_t count)
{
	struct recipe *image = image_with_a_stub(NULL);

	recipe_env(image, test_printf("LD_LIBRARY_PATH=%s", repeated("/#:", count, STUBS)));
	return image;
}

static struct recipe *by_run_path(size_t count)
{
	return image_with_a_stub(repeated("/#:", count, STUBS));
}

static struct recipe *by_preload(size_t count)
{
	struct recipe *image = image_with_a_stub(NULL);

	recipe_env(image, test_printf("LD_PRELOAD=%s", repeated("/# ", count, STUBS "/libcuda.so.1")));
	return image;
}

/* Under CDI, a file that sorts before the hook's own wins over the host's driver. */
static struct recipe *by_ld_so_conf(size_t count)
{
	struct recipe *image = image_with_a_stub(NULL);

	recipe_text(image, "/etc/ld.so.conf.d/00-a.conf", repeated("/#\n", count, STUBS "\n"));
	return image;
}

static const struct {
	struct recipe *(*make)(size_t count);
	size_t limit;
	const char *says;
} ways[] = {
	{by_library_path, LIMIT_SEARCH_FOLDERS, "folders in LD_LIBRARY_PATH"},
	{by_run_path, LIMIT_SEARCH_FOLDERS, "folders in a run path"},
	{by_preload, LIMIT_PRELOADS, "preloaded libraries"},
	{by_ld_so_conf, LIMIT_LDCONF_LINES, "lines of ld.so.conf"},
};

START_TEST(stub_behind_too_many_places_is_never_a_pass)
{
	const struct run *past = check(ways[_i].make(ways[_i].limit), A100, .launch = "cdi");

	assert_verdict(past, "unknown");
	assert_finding(past, "unreadable", .says = ways[_i].says);
	assert_fails(check(ways[_i].make(ways[_i].limit - 50), A100, .launch = "cdi"), "stub-driver", 34);
}
END_TEST

START_TEST(program_behind_too_many_commands_is_never_a_pass)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");

	install_program(image, "/usr/bin/true", .needed = "libc.so.6");
	install_program(image, "/app/tool", .needed = "libgone.so.1 libc.so.6");
	assert_fails(
		check(image, A100, .entrypoint = repeated("/bin/true # && ", LIMIT_ENTRY_COMMANDS - 50, "/app/tool")),
		"missing-library");
	const struct run *past =
		check(image, A100, .entrypoint = repeated("/bin/true # && ", LIMIT_ENTRY_COMMANDS, "/app/tool"));

	assert_verdict(past, "unknown");
	assert_finding(past, "unreadable", .says = "commands in the entrypoint");
}
END_TEST

/* Each name that is missing takes a step for each folder. */
START_TEST(too_many_steps_leave_the_verdict_unknown)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");
	const char *needed = repeated("lib#.so ", 3000, "");

	recipe_env(image, test_printf("LD_LIBRARY_PATH=%s", repeated("/#:", 4000, "/opt")));
	for (int i = 0; i < 2; i++)
		install_library(image, "/opt/hpcx", test_printf("libplugin%d.so", i), .needed = needed,
				.modules = module_for("12.4", "sm_80"));
	const struct run *run = check(image, A100, .launch = "cdi");

	assert_verdict(run, "unknown");
	assert_finding(run, "unreadable", .says = "steps to resolve");
}
END_TEST

START_TEST(causes_past_the_most_findings_share_one_and_keep_every_path)
{
	struct recipe *image = debian_like(CPU_AMD64);
	size_t files = LIMIT_FINDINGS + 20, paths = 0;

	for (size_t i = 0; i < files; i++)
		install_library(image, "/app", test_printf("libuser%zu-x.so", i),
				.needed = test_printf("libgone%zu.so", i), .modules = module_for("12.4", "sm_80"));
	const struct run *run = check(image, A100);
	const json_t *findings = json_at(run_json(run), "results.0.findings");

	assert_fails(run, "missing-library");
	ck_assert_uint_lt(json_array_size(findings), LIMIT_FINDINGS + 5);
	for (size_t i = 0; i < json_array_size(findings); i++)
		paths += json_array_size(json_at(json_array_get(findings, i), "paths"));
	ck_assert_uint_eq(paths, files);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("limits", &tests);

	tcase_add_loop_test(tests, stub_behind_too_many_places_is_never_a_pass, 0, (int)ARRAY_LENGTH(ways));
	tcase_add_test(tests, program_behind_too_many_commands_is_never_a_pass);
	tcase_add_test(tests, too_many_steps_leave_the_verdict_unknown);
	tcase_add_test(tests, causes_past_the_most_findings_share_one_and_keep_every_path);
	return suite;
}
