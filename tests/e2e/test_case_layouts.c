/* Ways in which real images are put together, each of which can hide a failure or fake one. */
#include "support/expect.h"
#include "support/modules.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

#define A100 "A100", "550.54.15"

static void install_extension(struct recipe *image, const char *folder, const char *targets)
{
	install_library(image, folder, "_C" EXTENSION, .modules = module_for("12.4", targets),
			.needed = TORCH_NEEDS " " CXX_NEEDS);
}

START_TEST(poetrys_environment_counts_though_it_lies_in_a_cache_folder)
{
	struct recipe *image = python_image();

	install_library(image, "/root/.cache/pypoetry/virtualenvs/app-py3.10/lib/python3.10/site-packages/boost",
			"libboost.so", .modules = module_for("12.4", "sm_90"), .static_runtime = true);
	assert_fails(check(image, A100), "no-kernel-image", 209);
}
END_TEST

START_TEST(cuda_build_left_in_a_package_cache_does_not_make_a_cpu_build_pass)
{
	struct recipe *image = torch_image(&(struct torch_build){.version = "2.5.1"});

	install_cuda_wheels(image, "12.4");
	install_library(image, "/usr/local/pkgs/pytorch-2.5.1-cuda12_0/lib", "libtorch_cuda.so",
			.modules = module_for("12.4", "sm_80"));
	assert_fails(check(image, A100), "cpu-only-framework");
}
END_TEST

START_TEST(editable_install_finds_its_framework)
{
	struct recipe *image = torch_image(&torch_cu124);

	recipe_step(image, "RUN pip install -e .");
	install_extension(image, "/workspace/detector", "sm_80");
	assert_passes(check(image, A100));
}
END_TEST

START_TEST(wheels_that_nothing_loads_first_are_not_found)
{
	struct recipe *image = python_image();

	install_cuda_wheels(image, "12.4");
	install_library(image, begin_wheel(image, "engine"), "libengine.so", .modules = module_for("12.4", "sm_80"),
			.needed = "libcudart.so.12 " CXX_NEEDS);
	claim_for_wheel(image, SITE_PACKAGES, "engine", "1.0");
	assert_fails(check(image, A100), "missing-library", .fix = "LD_LIBRARY_PATH|nvidia/cuda_runtime/lib");
	recipe_step(image, "RUN pip install -U engine");
	recipe_text(image, SITE_PACKAGES "/engine/__init__.py", "import ctypes\nctypes.CDLL(find_runtime())\n");
	assert_warns(check(image, A100), "missing-library");
}
END_TEST

static struct recipe *program_needing_a_newer_libstdcxx(void)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_library(image, "/opt/gcc/lib", "libstdc++.so.6", .soname = "libstdc++.so.6",
			.version_definitions = "GLIBCXX_3.4.99");
	install_application(image, .static_runtime = true, .modules = module_for("12.4", "sm_80"),
			    .version_needs = "libstdc++.so.6:GLIBCXX_3.4.99");
	return image;
}

START_TEST(preloaded_library_wins)
{
	struct recipe *image = program_needing_a_newer_libstdcxx();

	assert_fails(check(image, A100), "symbol-version");
	assert_passes(check(image, A100, .env = "LD_PRELOAD=/opt/gcc/lib/libstdc++.so.6"));
}
END_TEST

START_TEST(script_that_sets_the_path_may_pick_the_other_copy)
{
	struct recipe *image = program_needing_a_newer_libstdcxx();

	recipe_text(image, "/start.sh", "#!/bin/sh\nexport LD_LIBRARY_PATH=$(find-gcc)/lib\nexec " APPLICATION "\n");
	recipe_entrypoint(image, "/start.sh");
	assert_warns(check(image, A100), "symbol-version");
}
END_TEST

/* The real libcuda.so.1 of branches 575 and 595 needs librt.so.1. */
START_TEST(driver_needs_more_of_glibc_than_the_program)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "COPY --from=build /minimal /");
	install_program(image, APPLICATION, .static_runtime = true, .modules = module_for("12.4", "sm_80"),
			.needed = "libc.so.6");
	recipe_delete(image, test_printf("%s/librt.so.1", system_library_folder(image)));
	assert_fails(check(image, A100), "driver-not-found", 35, .says = "librt.so.1");
}
END_TEST

START_TEST(system_library_that_only_names_the_driver_is_no_gpu_program)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "RUN apt-get install libhwloc15");
	install_library(image, system_library_folder(image), "libhwloc.so.15", .strings = "libnvidia-ml.so.1");
	claim_for_dpkg(image, "libhwloc15", "2.9.0");
	assert_warns(check(image, A100), "no-cuda");
}
END_TEST

START_TEST(bare_files_are_alternatives_only_if_named_alike)
{
	struct recipe *image = image_with("/app/matmul_80.cubin", real_module("cuda12.4-sm_80.cubin"));

	recipe_file(image, "/app/matmul_90.cubin", real_module("cuda12.4-sm_90a.cubin"));
	assert_passes(check(image, "H100", "550.54.15"));
	recipe_file(image, "/app/softmax.cubin", real_module("cuda12.4-sm_80.cubin"));
	assert_fails(check(image, "H100", "550.54.15"), "no-kernel-image", 209, .path = "/app/softmax.cubin");
}
END_TEST

START_TEST(jetson_has_no_desktop_video_libraries)
{
	struct recipe *image = debian_like(CPU_ARM64);

	install_application(image, .static_runtime = true, .modules = module_for("12.4", "sm_87"),
			    .needed = "libnvcuvid.so.1");
	assert_fails(check(image, "Jetson AGX Orin", .jetpack = "6.2"), "missing-library", .says = "libnvcuvid");
}
END_TEST

START_TEST(unlisted_board_library_is_only_a_warning_on_a_jetson)
{
	struct recipe *image = debian_like(CPU_ARM64);

	install_application(image, .static_runtime = true, .modules = module_for("12.4", "sm_87"),
			    .needed = "libnveglstream_camconsumer.so");
	assert_warns(check(image, "Jetson AGX Orin", .jetpack = "6.2"), "host-library");
}
END_TEST

static const char *const shell_lines[] = {
	"cd /opt && cd tools && ./tool",
	"CUDA_VISIBLE_DEVICES=0 /opt/tools/tool --fast",
	"set -e; (cd /opt/tools; exec \"./tool\")",
};

START_TEST(shell_line_is_followed_to_its_program)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");

	install_program(image, "/opt/tools/tool", .needed = "libgone.so.1 libc.so.6");
	const struct run *run = check(image, A100, .entrypoint = shell_lines[_i]);

	assert_fails(run, "missing-library", .path = "/opt/tools/tool");
	assert_no_finding(run, "entrypoint-not-found");
}
END_TEST

START_TEST(entrypoint_may_run_itself_again)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");

	recipe_text(image, "/start.sh", "#!/bin/sh\nexec /start.sh --as-user\n");
	assert_passes(check(image, A100, .entrypoint = "/start.sh"));
}
END_TEST

/* The names are those of conda-forge's index. */
START_TEST(conda_package_gets_its_library_from_conda)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "RUN conda create");
	install_program(image, "/opt/env/bin/solver", .needed = "libcublas.so.12 libcudnn.so.9 libc.so.6",
			.modules = module_for("12.4", "sm_80"));
	claim_for_conda(image, "/opt/env", "solver", "1.0", "cuda12_0");
	assert_fails(check(image, A100), "missing-library",
		     .fix = "conda install -y -p /opt/env -c conda-forge libcublas 'cudnn==9.*' cuda-version=12");
}
END_TEST

/* The names are those of the nvidia/cuda:10.2-runtime image. */
START_TEST(cuda_10_has_other_package_names)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_application(image, .needed = "libcudart.so.10.2 libcublas.so.10 libcusparse.so.10 libcudnn.so.8",
			    .modules = module_for("10.2", "sm_70"));
	assert_fails(check(image, "V100", "470.86"), "missing-library",
		     .fix = "cuda-cudart-10-2 libcublas10 cuda-cusparse-10-2 libcudnn8`");
}
END_TEST

/* As in PaddlePaddle 2.6, which lists 61 70 75 80 86 (Paddle issue 54713) and fails on an H100 (PaddleHelix 369). */
START_TEST(one_wide_module_does_not_outvote_hundreds)
{
	struct bytes modules = module_for("11.8", "sm_35 sm_50 sm_60 sm_70 sm_90");

	for (int i = 0; i < 40; i++)
		modules = bytes_join(modules, module_for("11.8", "sm_61 sm_70 sm_75 sm_80 sm_86"));
	struct recipe *image = debian_like(CPU_AMD64);

	install_application(image, .static_runtime = true, .modules = modules);
	assert_passes(check(image, A100));
	assert_fails(check(image, "H100", "550.54.15"), "no-kernel-image", 209);
}
END_TEST

/* As in Open3D 0.20: a library, and operators for TensorFlow that link to it. */
static struct recipe *wheel_with_operators(const char *library_needs, const char *operators_need)
{
	struct recipe *image = python_image();
	const char *folder = begin_wheel(image, "open3d");

	install_library(image, folder, "libOpen3D.so", .soname = "libOpen3D.so", .static_runtime = true,
			.needed = library_needs, .modules = module_for("12.4", "sm_70 sm_80"));
	install_library(image, folder, "tf_ops.so", .static_runtime = true, .runpath = "$ORIGIN",
			.needed = operators_need, .modules = module_for("12.4", "sm_80"));
	claim_for_wheel(image, SITE_PACKAGES, "open3d", "0.20.0");
	return image;
}

START_TEST(operators_for_an_absent_framework_are_optional)
{
	assert_passes(check(wheel_with_operators("libc.so.6", "libOpen3D.so libtensorflow_framework.so.2"), A100));
	assert_fails(check(wheel_with_operators("libc.so.6", "libOpen3D.so libgone.so.2"), A100), "missing-library");
}
END_TEST

/* The packages are Debian 12's. */
START_TEST(missing_feature_does_not_excuse_the_library_that_it_loads)
{
	assert_fails(check(wheel_with_operators("libX11.so.6 libGL.so.1", "libOpen3D.so"), "V100", "550.54.15"),
		     "missing-library", .fix = "apt-get install -y libx11-6 libgl1`");
}
END_TEST

/* cudaErrorUnsupportedPtxVersion came with CUDA 11.1. */
START_TEST(driver_450_has_no_error_222)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "11.5", "sm_52 compute_52");

	assert_fails(check(image, "T4", "450.80.02"), "ptx-too-new", 218);
	assert_fails(check(image, "T4", "455.23"), "ptx-too-new", 222);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("layouts", &tests);

	tcase_add_test(tests, poetrys_environment_counts_though_it_lies_in_a_cache_folder);
	tcase_add_test(tests, cuda_build_left_in_a_package_cache_does_not_make_a_cpu_build_pass);
	tcase_add_test(tests, editable_install_finds_its_framework);
	tcase_add_test(tests, wheels_that_nothing_loads_first_are_not_found);
	tcase_add_test(tests, preloaded_library_wins);
	tcase_add_test(tests, script_that_sets_the_path_may_pick_the_other_copy);
	tcase_add_test(tests, driver_needs_more_of_glibc_than_the_program);
	tcase_add_test(tests, system_library_that_only_names_the_driver_is_no_gpu_program);
	tcase_add_test(tests, bare_files_are_alternatives_only_if_named_alike);
	tcase_add_test(tests, jetson_has_no_desktop_video_libraries);
	tcase_add_test(tests, unlisted_board_library_is_only_a_warning_on_a_jetson);
	tcase_add_loop_test(tests, shell_line_is_followed_to_its_program, 0, (int)ARRAY_LENGTH(shell_lines));
	tcase_add_test(tests, entrypoint_may_run_itself_again);
	tcase_add_test(tests, conda_package_gets_its_library_from_conda);
	tcase_add_test(tests, cuda_10_has_other_package_names);
	tcase_add_test(tests, one_wide_module_does_not_outvote_hundreds);
	tcase_add_test(tests, operators_for_an_absent_framework_are_optional);
	tcase_add_test(tests, missing_feature_does_not_excuse_the_library_that_it_loads);
	tcase_add_test(tests, driver_450_has_no_error_222);
	return suite;
}
