/* `requires` and `diff` on images whose limits follow from NVIDIA's compatibility rules. */
#include "support/documents.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/scratch.h"
#include "support/suite.h"

static const char *image_for(const char *toolkit, const char *targets)
{
	return recipe_layout(nvcc_program_image(CPU_AMD64, toolkit, targets));
}

static const json_t *row_of(const struct run *run, const char *table, int sm)
{
	const json_t *rows = json_at(run_json(run), table);

	for (size_t i = 0; i < json_array_size(rows); i++)
		if (json_integer_value(json_at(json_array_get(rows, i), "sm")) == sm)
			return json_array_get(rows, i);
	test_abort("no row for sm_%d", sm);
}

static const char *support_at(const struct run *run, int sm, const char *branch)
{
	const json_t *cells = json_at(row_of(run, "gpus", sm), "cells");

	for (size_t i = 0; i < json_array_size(cells); i++)
		if (string_starts(json_string_value(json_at(json_array_get(cells, i), "driver")), branch))
			return json_string_value(json_at(json_array_get(cells, i), "support"));
	return "no such host";
}

START_TEST(grid_tells_native_from_jit_from_no)
{
	const struct run *run = cudafit("requires", image_for("12.4", "sm_80 compute_80"), "--format", "json");

	assert_status(run, 0);
	ck_assert_str_eq(support_at(run, 75, "580"), "no");
	ck_assert_str_eq(support_at(run, 86, "520"), "no");
	ck_assert_str_eq(support_at(run, 86, "525"), "native");
	ck_assert_str_eq(support_at(run, 90, "545"), "no");
	ck_assert_str_eq(support_at(run, 90, "550"), "jit");
	ck_assert_str_eq(support_at(run, 120, "550"), "no such host");
	ck_assert_pstr_eq(json_string_value(json_at(row_of(run, "gpus", 80), "min_driver")), "525.60.13");
	assert_status(run_validator("requires", run->out), 0);
}
END_TEST

START_TEST(table_names_gpus_and_the_file_behind_each_limit)
{
	const struct run *run = cudafit("requires", image_for("12.4", "sm_80 compute_80"));

	assert_prints(run, "A100|H100|525.60.13|JIT|driver 520 and older|" APPLICATION
			   "|driver-too-old|no-kernel-image|ptx-too-new|data-center");
}
END_TEST

START_TEST(obsolete_and_unreleased_gpus_need_verbose_unless_only_they_run_it)
{
	const char *image = image_for("11.8", "sm_35 sm_80 compute_80");
	const struct run *brief = cudafit("requires", image), *verbose = cudafit("requires", image, "--verbose"),
			 *kepler = cudafit("requires", image_for("11.8", "sm_35"));

	assert_never_prints(brief, "Kepler|K40|Rubin");
	assert_prints(brief, "A100|--verbose");
	assert_prints(verbose, "Kepler|Rubin");
	assert_prints(kepler, "Kepler");
	ck_assert_str_eq(support_at(cudafit("requires", image, "--format", "json"), 35, "470"), "native");
}
END_TEST

static const char *image_with_compat(void)
{
	struct recipe *image = nvidia_cuda_base(CPU_AMD64, "12.8");

	install_compat_package(image, "12.8");
	install_nvcc_program(image, "12.8", "sm_80");
	return recipe_layout(image);
}

START_TEST(forward_compatibility_is_for_data_center_brands)
{
	const char *image = image_with_compat();
	const struct run *any = cudafit("requires", image, "--launch", "legacy", "--format", "json");
	const struct run *geforce =
		cudafit("requires", image, "--launch", "legacy", "--brand", "geforce", "--format", "json");
	const struct run *affinity = cudafit("requires", image, "--launch", "legacy", "--format", "k8s");

	ck_assert_str_eq(support_at(any, 86, "535"), "compat");
	ck_assert_str_eq(support_at(any, 86, "570"), "native");
	ck_assert_str_eq(support_at(geforce, 86, "535"), "no");
	assert_prints(affinity, "only on data-center GPUs");
}
END_TEST

START_TEST(grid_honours_the_environment_and_the_policy)
{
	const char *image = image_for("12.4", "sm_80 compute_80");
	const char *policy = "version: 1\nrules: {minor-version-compat: fail}\n";
	const struct run *strict = cudafit_with(STRINGS("requires", image, "--policy", "-", "--format", "json"),
						.input = bytes_of(policy));

	ck_assert_str_eq(support_at(cudafit("requires", image, "--env", "CUDA_DISABLE_PTX_JIT=1", "--format", "json"),
				    90, "580"),
			 "no");
	ck_assert_pstr_eq(json_string_value(json_at(row_of(strict, "gpus", 80), "min_driver")), "550.54.14");
}
END_TEST

START_TEST(jetson_image_gets_a_grid_of_jetpacks)
{
	struct recipe *recipe = l4t_base("35.1.0");

	install_cuda_libraries(recipe, "11.4", FOR_TEGRA);
	install_application(recipe, .needed = "libcudart.so.11.0 libcublas.so.11",
			    .modules = module_for("11.4", "sm_72 sm_87"));
	const char *image = recipe_layout(recipe);
	const struct run *json = cudafit("requires", image, "--format", "json"), *table = cudafit("requires", image);
	const struct run *affinity = cudafit("requires", image, "--format", "k8s");

	ck_assert_pstr_eq(json_string_value(json_at(row_of(json, "jetsons", 72), "min_jetpack")), "5.0.2");
	ck_assert(json_is_null(json_at(row_of(json, "gpus", 90), "min_driver")));
	assert_status(run_validator("requires", json->out), 0);
	assert_prints(table, "Jetson AGX Xavier|no server or desktop GPU");
	assert_prints(affinity, "matchExpressions: []|Jetsons");
	assert_complains(affinity, "matches no node");
}
END_TEST

START_TEST(dropped_gpu_fails_the_diff_and_names_the_file)
{
	const char *old = image_for("12.4", "sm_70 sm_80"), *new = image_for("12.4", "sm_80 sm_90");
	const struct run *table = cudafit("diff", old, new), *json = cudafit("diff", old, new, "--format", "json");

	assert_status(table, 1);
	assert_prints(table, "LOST    sm_70 (V100), sm_75 (T4), on driver 525 and newer\n        " APPLICATION
			     "|gained  sm_90 (H100)|Support was lost.");
	ck_assert_pstr_eq(json_string_value(json_at(run_json(json), "changes.0.findings.0.rule")), "no-kernel-image");
	assert_status(run_validator("diff", json->out), 0);
}
END_TEST

START_TEST(newer_toolkit_loses_older_drivers)
{
	const struct run *run = cudafit("diff", image_for("12.4", "sm_90"), image_for("13.0", "sm_90"));

	assert_status(run, 1);
	assert_prints(run, "sm_90 (H100), on driver 525 to 575|driver-too-old");
}
END_TEST

START_TEST(gain_jit_and_no_change_are_not_losses)
{
	const char *image = image_for("12.0", "sm_80 sm_90 compute_90"), *compat = image_with_compat();
	const struct run *slower = cudafit("diff", image, image_for("12.0", "sm_80 compute_90"));
	const struct run *same = cudafit("diff", compat, compat);

	assert_status(slower, 0);
	assert_prints(slower, "slower  sm_90|now through JIT");
	assert_status(cudafit("diff", image_for("12.0", "sm_80"), image), 0);
	assert_status(same, 0);
	assert_prints(same, "the same GPUs and drivers");
}
END_TEST

START_TEST(with_hosts_only_their_loss_counts)
{
	const char *old = image_for("12.4", "sm_70 sm_80"), *new = image_for("12.4", "sm_80");
	const struct run *lost = cudafit("diff", old, new, "--gpu", "V100", "--driver", "550", "--format", "json");

	assert_status(cudafit("diff", old, new, "--gpu", "A100", "--driver", "550"), 0);
	assert_status(lost, 1);
	assert_status(run_validator("diff", lost->out), 0);
}
END_TEST

START_TEST(lost_platform_is_a_loss)
{
	const struct recipe *variants[] = {nvcc_program_image(CPU_AMD64, "12.4", "sm_90"),
					   nvcc_program_image(CPU_ARM64, "12.4", "sm_90")};
	const char *both = recipe_index_layout(variants, 2), *one = recipe_layout(variants[0]);
	const struct run *run = cudafit("diff", both, one);

	assert_status(run, 1);
	assert_prints(run, "the variant for linux/arm64");
	assert_status(cudafit("diff", both, one, "--cpu", "amd64"), 0);
}
END_TEST

START_TEST(what_was_not_read_settles_nothing)
{
	const char *image = image_for("12.4", "sm_90");
	const char *unread =
		scratch_file("quick.json", bytes_of(cudafit("inspect", image, "--quick", "--format", "json")->out));

	assert_status(cudafit("requires", unread), 3);
	assert_status(cudafit("diff", image, unread), 3);
	assert_status(cudafit("diff", unread, unread), 3);
	assert_status(cudafit("diff", image, "./missing"), 2);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("requires and diff", &tests);

	tcase_add_test(tests, grid_tells_native_from_jit_from_no);
	tcase_add_test(tests, table_names_gpus_and_the_file_behind_each_limit);
	tcase_add_test(tests, obsolete_and_unreleased_gpus_need_verbose_unless_only_they_run_it);
	tcase_add_test(tests, forward_compatibility_is_for_data_center_brands);
	tcase_add_test(tests, grid_honours_the_environment_and_the_policy);
	tcase_add_test(tests, jetson_image_gets_a_grid_of_jetpacks);
	tcase_add_test(tests, dropped_gpu_fails_the_diff_and_names_the_file);
	tcase_add_test(tests, newer_toolkit_loses_older_drivers);
	tcase_add_test(tests, gain_jit_and_no_change_are_not_losses);
	tcase_add_test(tests, with_hosts_only_their_loss_counts);
	tcase_add_test(tests, lost_platform_is_a_loss);
	tcase_add_test(tests, what_was_not_read_settles_nothing);
	return suite;
}
