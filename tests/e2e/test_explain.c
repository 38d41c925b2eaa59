/* From an error, as its user saw it, to its causes and its file. */
#include "support/documents.h"
#include "support/examples.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/toolkit.h"

static const struct {
	const char *text, *names;
} errors[] = {
	{"222", "unsupported-ptx-version"},
	{" \"Error 804\" ", "compat-not-supported"},
	{"CUDA error: 35", "insufficient-driver"},
	{"cudaErrorNoKernelImageForDevice", "no-kernel-image"},
	{"cuda_error_invalid_ptx", "invalid-ptx"},
	{"no kernel image", "no-kernel-image"},
	{"operation not supported", "not-supported"},
	{"PTX-TOO-NEW", "ptx-too-new"},
	{"RuntimeError: CUDA error: the provided PTX was compiled with an\r\n  unsupported toolchain.",
	 "unsupported-ptx-version"},
	{"NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.",
	 "no-kernel-image"},
	{"UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 803: system has "
	 "unsupported "
	 "display driver / cuda driver combination",
	 "driver-mismatch"},
	{"cudaGetDeviceCount returned 100\nResult = FAIL", "no-device"},
	{"nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.8, please update your driver to a "
	 "newer version, or use an earlier cuda container: unknown.",
	 "requirement-unmet"},
	{"docker: Error response from daemon: could not select device driver \"\" with capabilities: [[gpu]].",
	 "runtime-missing"},
	{"ImportError: libcuda.so.1: cannot open shared object file: No such file or directory", "no-driver"},
	{"./app: error while loading shared libraries: libcublas.so.12: cannot open shared object file",
	 "missing-library"},
	{"./app: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.38' not found (required by ./app)",
	 "symbol-version"},
	{"libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12",
	 "undefined-symbol"},
	{"exec /app/server: exec format error", "exec-format"},
	{"\033[31mexec\033[0m /app/server: no such file or directory", "exec-not-found"},
	{"step 1\nCUDA out of memory. Tried to allocate\nTorch not compiled with CUDA enabled\nCUDA out of memory.",
	 "out-of-memory cpu-only"},
	{"12345", ""},
	{"make: *** [Makefile:9: all] Error 2\nchmod: Operation not supported\nexit code 100", ""},
	{"cudaErrorInvalidPtxOfSomeKind", ""},
};

static const char *names_in(const struct run *run)
{
	const json_t *explanations = json_at(run_json(run), "explanations");
	struct strings names = {0};

	for (size_t i = 0; i < json_array_size(explanations); i++)
		vec_push(test_arena(), &names, json_string_value(json_at(json_array_get(explanations, i), "name")));
	return strings_join(test_arena(), &names, " ");
}

START_TEST(errors_are_recognised_as_arguments_and_in_logs)
{
	const struct run *typed = cudafit("explain", errors[_i].text, "--format", "json");
	const struct run *piped =
		cudafit_with(STRINGS("explain", "--format", "json"), .input = bytes_of(errors[_i].text));

	ck_assert_str_eq(names_in(typed), errors[_i].names);
	ck_assert_str_eq(names_in(piped), errors[_i].names);
	assert_status(typed, *errors[_i].names ? 0 : 1);
}
END_TEST

START_TEST(alone_it_lists_causes_and_fixes)
{
	const struct run *error = cudafit("explain", "35"), *rule = cudafit("explain", "stub-driver");
	const struct run *slip = cudafit("explain", "stub-drivr");

	assert_prints(error, "Error 35: |  1. |(driver-too-old)|  2. |`--gpus all`|Fix: ");
	assert_prints(rule, "Rule stub-driver|Fix: |CUDA driver is a stub library");
	assert_complains(slip, "did you mean stub-driver?");
}
END_TEST

START_TEST(with_an_image_it_names_the_file_or_clears_the_image)
{
	const char *image = recipe_layout(default_target_example());
	const struct run *guilty = cudafit("explain", "222", image, "--gpu", "RTX 3080", "--driver", "470.86");
	const struct run *other = cudafit("explain", "804", image, "--gpu", "RTX 3080", "--driver", "470.86");
	const struct run *json =
		cudafit("explain", "222", image, "--gpu", "RTX 3080", "--driver", "470.86", "--format=json");

	assert_status(guilty, 0);
	assert_prints(guilty, "Found in the image|" ESTIMATOR "|Fix: ");
	assert_never_prints(guilty, "minor-version-compat");
	assert_status(other, 0);
	assert_prints(other, "The image is not the cause|Reboot the host|another fault");
	assert_status(run_validator("explain",
				    test_printf("%s%s", json->out, cudafit("explain", "musl", "--format=json")->out)),
		      0);
}
END_TEST

static const char *attribution(const char *error, const char *image, const char *policy)
{
	const struct run *run =
		cudafit("explain", error, image, "--gpu", "H100", "--driver", "580", "--format", "json", "--policy",
			scratch_file("policy.yaml", bytes_of(test_printf("version: 1\n%s", policy))));

	return json_string_value(json_at(run_json(run), "explanations.0.in_image"));
}

START_TEST(missing_library_is_blamed_only_if_it_is_the_one_named)
{
	struct recipe *recipe = debian_like(CPU_AMD64);

	install_application(recipe, .needed = "libcublas.so.12", .modules = module_for("12.4", "sm_90"));
	const char *image = recipe_layout(recipe);

	ck_assert_pstr_eq(attribution("libcublas.so.12: cannot open shared object file", image, ""), "found");
	ck_assert_pstr_eq(attribution("libcudnn.so.8: cannot open shared object file", image, ""), "clear");
	ck_assert_pstr_eq(attribution("Library libcublas.so.11 is not found or cannot be loaded", image, ""),
			  "possible");
	ck_assert_pstr_eq(attribution("Unable to load any of {libcublas.so.12.4.5, libcublas.so}", image, ""), "found");
}
END_TEST

START_TEST(policy_cannot_hide_a_cause)
{
	const char *image = recipe_layout(nvcc_program_image(CPU_AMD64, "12.4", "sm_80"));

	ck_assert_pstr_eq(attribution("209", image, "rules: {no-kernel-image: off}"), "found");
	ck_assert_pstr_eq(attribution("209", image, "ignore: [{rule: no-kernel-image, reason: known}]"), "found");
}
END_TEST

START_TEST(image_that_was_not_read_is_not_cleared)
{
	const struct run *saved = cudafit("inspect", recipe_layout(healthy_example()), "--quick", "--format", "json");

	assert_status(cudafit("explain", "209", scratch_file("quick.json", bytes_of(saved->out)), "--gpu", "H100",
			      "--driver", "580"),
		      3);
}
END_TEST

START_TEST(facts_folder_adds_wordings_and_is_checked)
{
	static const char row[] =
		"explanations:\n- {name: ours, title: Ours, wordings: [flux * failed], meaning: Bad.,\n"
		"   causes: [{rules: [%s], cause: Alpine.}]}\n";
	const char *good = scratch_folder(), *bad = scratch_folder();

	scratch_write(good, "ours.yaml", bytes_of(test_printf(row, "musl")));
	scratch_write(bad, "ours.yaml", bytes_of(test_printf(row, "muesli")));
	const struct run *refused = cudafit("explain", "222", "--facts", bad);

	ck_assert_str_eq(names_in(cudafit("explain", "Flux capacitor failed", "--facts", good, "--format", "json")),
			 "ours");
	assert_status(refused, 2);
	assert_complains(refused, "ours.yaml:3|muesli");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("explain", &tests);

	tcase_add_loop_test(tests, errors_are_recognised_as_arguments_and_in_logs, 0, ARRAY_LENGTH(errors));
	tcase_add_test(tests, alone_it_lists_causes_and_fixes);
	tcase_add_test(tests, with_an_image_it_names_the_file_or_clears_the_image);
	tcase_add_test(tests, missing_library_is_blamed_only_if_it_is_the_one_named);
	tcase_add_test(tests, policy_cannot_hide_a_cause);
	tcase_add_test(tests, image_that_was_not_read_is_not_cleared);
	tcase_add_test(tests, facts_folder_adds_wordings_and_is_checked);
	return suite;
}
