/* The action's script, with the variables and files that a runner gives it. */
#include <string.h>

#include "support/examples.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "support/suite.h"

struct step {
	const struct run *run;
	struct strings outputs;
	const char *summary;
};

static struct step run_step(const char *images, const char *arguments, const char *fail_on, const char *baseline)
{
	auto_free char *script = realpath("docker/action/check", NULL);
	const char *outputs = scratch_file("outputs", bytes_of(""));
	const char *summary = scratch_file("summary", bytes_of(""));
	struct strings program = test_words(getenv("CUDAFIT_RUN"));

	vec_push(test_arena(), &program, getenv("CUDAFIT_PROGRAM"));
	vec_push(test_arena(), &program, NULL);
	const struct run *run = run_from_setup(&(struct run_setup){
		program.items,
		STRINGS(test_printf("INPUT_IMAGES=%s", images), test_printf("INPUT_ARGUMENTS=%s", arguments),
			test_printf("INPUT_FAIL_ON=%s", fail_on), test_printf("INPUT_BASELINE=%s", baseline),
			"INPUT_POLICY=", test_printf("RUNNER_TEMP=%s", scratch_folder()),
			test_printf("GITHUB_OUTPUT=%s", outputs), test_printf("GITHUB_STEP_SUMMARY=%s", summary)),
		.program = script});

	return (struct step){run, strings_split(test_arena(), bytes_read(outputs).data, "\n"),
			     bytes_read(summary).data};
}

START_TEST(failure_reaches_the_log_the_summary_and_the_outputs)
{
	const char *images =
		test_printf("%s\n%s\n", recipe_layout(healthy_example()), recipe_layout(default_target_example()));
	struct step step = run_step(images, "--gpu=RTX 3080\n\n--driver=470.86\n--launch=cdi\n", "fail", "");

	assert_status(step.run, 1);
	assert_prints(step.run, "::stop-commands::|driver-too-old|ptx-too-new");
	ck_assert_ptr_nonnull(strstr(step.summary, "ptx-too-new"));
	ck_assert_pstr_eq(strings_variable(&step.outputs, "status"), "1");
	ck_assert_ptr_nonnull(strstr(bytes_read(strings_variable(&step.outputs, "sarif")).data, "ptx-too-new"));
}
END_TEST

START_TEST(one_runs_report_is_the_next_ones_baseline)
{
	const char *image = recipe_layout(default_target_example()), *host = "--gpu=RTX 3080\n--driver=470.86";
	struct step first = run_step(image, host, "fail", "");
	struct step second = run_step(image, host, "fail", strings_variable(&first.outputs, "json"));

	assert_status(first.run, 1);
	assert_status(second.run, 0);
	ck_assert_ptr_nonnull(strstr(second.summary, "0 new, 1 known"));
}
END_TEST

START_TEST(bad_usage_names_no_report)
{
	struct step step = run_step(recipe_layout(healthy_example()), "--gpu=H100\n--driver=550", "sometimes", "");

	assert_status(step.run, 2);
	ck_assert_pstr_eq(strings_variable(&step.outputs, "status"), "2");
	ck_assert_ptr_null(strings_variable(&step.outputs, "sarif"));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("GitHub action", &tests);

	tcase_add_test(tests, failure_reaches_the_log_the_summary_and_the_outputs);
	tcase_add_test(tests, bad_usage_names_no_report);
	tcase_add_test(tests, one_runs_report_is_the_next_ones_baseline);
	return suite;
}
