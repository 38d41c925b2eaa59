/* Which machine code and PTX run on which GPU and driver. */
#include "support/examples.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

START_TEST(default_target_fails_where_the_frameworks_machine_code_runs)
{
	const struct run *report = check(default_target_example(), "RTX 3080", "470.86");

	assert_fails(report, "ptx-too-new", 222, .path = ESTIMATOR, .says = "7.5", .fix = "compute_86,code=sm_86|495",
		     .step = "RUN make -C cuda");
	assert_no_finding(report, .severity = "fail~warn", .path = SITE_PACKAGES "/**");
	assert_no_finding(report, .severity = "fail~warn", .path = "/usr/local/cuda*/**");
	assert_finding(report, "minor-version-compat", .severity = "note");
	ck_assert_pstr_eq(json_string_value(json_at(run_json(report), "results.0.min_driver")), "495.29.05");
}
END_TEST

START_TEST(default_target_runs_once_the_driver_knows_its_ptx)
{
	assert_warns(check(default_target_example(), "RTX 3080", "495"), "ptx-jit", .path = ESTIMATOR);
}
END_TEST

START_TEST(older_jetsons_code_fails_and_the_fix_names_a_toolkit)
{
	assert_fails(check(older_jetson_example(), "Jetson AGX Xavier", .jetpack = "4.2"), "no-kernel-image", 209,
		     .path = APPLICATION, .fix = "compute_72,code=sm_72|9.2~10.0");
}
END_TEST

START_TEST(older_jetsons_ptx_runs_by_jit)
{
	struct recipe *image = nvcc_program_image(CPU_ARM64, "9.0", "sm_62 compute_62");

	assert_warns(check(image, "Jetson AGX Xavier", .jetpack = "4.2"), "ptx-jit", .path = APPLICATION);
}
END_TEST

static struct recipe *library_image(const char *toolkit, const char *targets)
{
	return image_with("/app/libkernels.so", elf_library(.needed = CXX_NEEDS, .static_runtime = true,
							    .modules = module_for(toolkit, targets)));
}

/*
 * Programs from `nvcc -rdc=true` for sm_80, on an H100 with driver 580.178.04. conda-forge's LightGBM 4.4.0, which is
 * linked for sm_60 alone, trains there too.
 */
static const struct {
	const char *kernels, *functions, *env, *rule;
	bool runs;
} objects[] = {
	{"sm_80 compute_80", "sm_80 compute_80", NULL, "ptx-jit", true},
	{"sm_80 compute_80", "sm_80 compute_80", "CUDA_FORCE_PTX_JIT=1", "ptx-jit", true},
	{"sm_80 compute_80", "sm_80 compute_80", "CUDA_DISABLE_PTX_JIT=1", "jit-disabled"},
	{"sm_80 compute_80", "sm_80", NULL, "no-kernel-image"},
	{"sm_80", "sm_80", NULL, "no-kernel-image"},
};

START_TEST(relocatable_code_is_linked_again_from_ptx)
{
	struct bytes inputs = bytes_join(module_for("13.0", objects[_i].kernels),
					 kernelless_module_for("13.0", objects[_i].functions));
	struct recipe *image = image_with("/app/libkernels.so",
					  elf_library(.static_runtime = true, .modules = module_for("13.0", "sm_80"),
						      .sections = {{"__nv_relfatbin", inputs}}));
	const struct run *report = check(image, "H100", "580.178.04", .env = objects[_i].env);

	assert_finding(report, objects[_i].rule);
	ck_assert_int_eq(report->status, !objects[_i].runs);
}
END_TEST

START_TEST(machine_code_runs_within_its_generation_only)
{
	struct recipe *image = library_image("12.2", "sm_70 sm_75 sm_80");
	const struct run *ada = check(image, "RTX 2000 Ada", "550.54.15");

	assert_passes(ada);
	ck_assert_int_eq(json_integer_value(json_at(run_json(ada), "results.0.host.sm")), 89);
	assert_fails(check(image, "H100", "550.54.15"), "no-kernel-image", 209, .path = "/app/libkernels.so",
		     .fix = "compute_90,code=sm_90");
}
END_TEST

START_TEST(framework_without_ptx_fails_on_a_newer_gpu)
{
	struct recipe *image = torch_image(&torch_cu124);

	assert_fails(check(image, "RTX 5090", "580.95.05"), "no-kernel-image", 209, .path = LIBTORCH_CUDA,
		     .says = "sm_120");
	assert_passes(check(image, "RTX 4090", "580.95.05"));
}
END_TEST

START_TEST(no_driver_is_offered_for_a_gpu_that_the_framework_dropped)
{
	const struct run *report = check(torch_image(&torch_cu128), "GTX 1080 Ti", "570.124.06");

	assert_fails(report, "no-kernel-image", 209, .path = LIBTORCH_CUDA, .says = "sm_61");
	assert_no_finding(report, .severity = "fail", .fix = "driver");
	ck_assert(json_is_null(json_at(run_json(report), "results.0.min_driver")));
}
END_TEST

START_TEST(another_build_of_a_framework_does_not_replace_its_extensions)
{
	struct recipe *image = torch_image(&torch_cu130);

	assert_no_finding(check(image, "A100", "570.124.06"), .fix = "matching builds");
	install_torch_extension(image, begin_wheel(image, "vllm"), "_C.abi3.so", "13.0", "sm_80 sm_90");
	claim_for_wheel(image, SITE_PACKAGES, "vllm", "0.35.0");
	assert_fails(check(image, "A100", "570.124.06"), "driver-too-old", 35, .fix = "matching builds of vLLM");
}
END_TEST

static struct recipe *shared_runtime_image(const char *release, const char *targets)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_cuda_libraries(image, release, FOR_SERVERS);
	install_application(image, .needed = cudart_soname(cuda_release_named(release)),
			    .modules = module_for(release, targets));
	return image;
}

START_TEST(runtime_of_a_newer_major_needs_a_newer_driver)
{
	assert_fails(check(shared_runtime_image("13.0", "sm_80"), "A100", "570.124.06"), "driver-too-old", 35,
		     .fix = "580|CUDA 12");
}
END_TEST

START_TEST(static_runtime_of_a_newer_major_needs_a_newer_driver)
{
	assert_fails(check(nvcc_program_image(CPU_AMD64, "13.0", "sm_80"), "A100", "570.124.06"), "driver-too-old", 35,
		     .path = APPLICATION, .fix = "580");
}
END_TEST

START_TEST(libraries_that_dropped_a_gpu_fail_although_its_driver_is_new_enough)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_cuda_libraries(image, "13.0", FOR_SERVERS);
	const struct run *report = check(image, "V100", "580.95.05");

	assert_fails(report, "no-kernel-image", 209, .path = "**/libcublas.so.13*", .says = "sm_70");
	assert_no_finding(report, "driver-too-old");
}
END_TEST

START_TEST(newer_minor_runs_unless_the_policy_forbids_it)
{
	struct recipe *image = shared_runtime_image("12.8", "sm_80 sm_120");

	assert_notes(check(image, "A100", "535.183.01"), "minor-version-compat", .says = "12.8|12.2");
	assert_fails(check(image, "A100", "535.183.01", .policy = "version: 1\nrules: {minor-version-compat: fail}\n"),
		     "minor-version-compat");
}
END_TEST

START_TEST(zstd_entries_need_driver_550)
{
	struct recipe *image = shared_runtime_image("12.8", "sm_80:zstd sm_120:zstd");

	assert_fails(check(image, "A100", "535.183.01"), "fatbin-compression", 200, .path = APPLICATION, .says = "zstd",
		     .fix = "550");
	assert_runs(check(image, "A100", "550"));
}
END_TEST

START_TEST(zstd_entries_for_other_gpus_do_no_harm)
{
	assert_passes(check(shared_runtime_image("12.8", "sm_80:lz4 sm_120:zstd"), "A100", "535.183.01"));
}
END_TEST

START_TEST(plain_and_family_code_run_on_a_later_member_and_exact_code_does_not)
{
	assert_passes(check(nvcc_program_image(CPU_ARM64, "12.9", "sm_120"), "GB10", "580.95.05"));
	assert_passes(check(nvcc_program_image(CPU_ARM64, "12.9", "sm_120f"), "GB10", "580.95.05"));
	assert_fails(check(nvcc_program_image(CPU_ARM64, "12.9", "sm_120a"), "GB10", "580.95.05"), "no-kernel-image",
		     209, .path = APPLICATION, .says = "sm_120a|sm_121");
}
END_TEST

START_TEST(exact_ptx_does_not_carry_forward)
{
	assert_fails(check(nvcc_program_image(CPU_AMD64, "12.4", "sm_90a compute_90a"), "B200", "580.95.05"),
		     "no-kernel-image", 209, .path = APPLICATION, .says = "90a|sm_100");
}
END_TEST

START_TEST(newer_minor_fails_before_cuda_11)
{
	assert_fails(check(shared_runtime_image("10.2", "sm_75"), "T4", "418.87.01"), "driver-too-old", 35,
		     .says = "10.2", .fix = "440");
}
END_TEST

START_TEST(image_for_another_cpu_cannot_start)
{
	assert_fails(check(nvcc_program_image(CPU_AMD64, "12.4", "sm_90"), "GH200", "550.54.15"), "wrong-platform",
		     .says = "exec format error|arm64");
}
END_TEST

START_TEST(the_hosts_platform_is_taken_from_an_index)
{
	const struct recipe *both[] = {nvcc_program_image(CPU_AMD64, "12.4", "sm_90"),
				       nvcc_program_image(CPU_ARM64, "12.4", "sm_90")};
	const char *cpu = cpu_name(both[_i]->cpu);
	const struct run *report = check_path(recipe_index_layout(both, 2), "H100", "550.54.15", .cpu = cpu);

	assert_passes(report);
	ck_assert_pstr_eq(json_string_value(json_at(run_json(report), "results.0.image.platform")),
			  test_printf("linux/%s", cpu));
}
END_TEST

START_TEST(cuda_files_for_another_cpu_fail_whatever_the_config_says)
{
	struct recipe *image = debian_like(CPU_ARM64);

	recipe_step(image, "COPY --from=build /src/libkernels.so /app/");
	recipe_file(image, "/app/libkernels.so",
		    elf_library(.cpu = CPU_AMD64, .static_runtime = true, .modules = module_for("12.4", "sm_90")));
	assert_fails(check(image, "GH200", "550.54.15"), "wrong-platform", .path = "/app/libkernels.so");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("device code", &tests);

	tcase_add_test(tests, default_target_fails_where_the_frameworks_machine_code_runs);
	tcase_add_test(tests, default_target_runs_once_the_driver_knows_its_ptx);
	tcase_add_test(tests, older_jetsons_code_fails_and_the_fix_names_a_toolkit);
	tcase_add_test(tests, older_jetsons_ptx_runs_by_jit);
	tcase_add_loop_test(tests, relocatable_code_is_linked_again_from_ptx, 0, ARRAY_LENGTH(objects));
	tcase_add_test(tests, machine_code_runs_within_its_generation_only);
	tcase_add_test(tests, framework_without_ptx_fails_on_a_newer_gpu);
	tcase_add_test(tests, no_driver_is_offered_for_a_gpu_that_the_framework_dropped);
	tcase_add_test(tests, another_build_of_a_framework_does_not_replace_its_extensions);
	tcase_add_test(tests, runtime_of_a_newer_major_needs_a_newer_driver);
	tcase_add_test(tests, static_runtime_of_a_newer_major_needs_a_newer_driver);
	tcase_add_test(tests, libraries_that_dropped_a_gpu_fail_although_its_driver_is_new_enough);
	tcase_add_test(tests, newer_minor_runs_unless_the_policy_forbids_it);
	tcase_add_test(tests, zstd_entries_need_driver_550);
	tcase_add_test(tests, zstd_entries_for_other_gpus_do_no_harm);
	tcase_add_test(tests, plain_and_family_code_run_on_a_later_member_and_exact_code_does_not);
	tcase_add_test(tests, exact_ptx_does_not_carry_forward);
	tcase_add_test(tests, newer_minor_fails_before_cuda_11);
	tcase_add_test(tests, image_for_another_cpu_cannot_start);
	tcase_add_loop_test(tests, the_hosts_platform_is_taken_from_an_index, 0, 2);
	tcase_add_test(tests, cuda_files_for_another_cpu_fail_whatever_the_config_says);
	return suite;
}
