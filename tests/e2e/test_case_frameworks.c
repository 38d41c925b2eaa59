/* Python frameworks that fall back to the CPU, fail late, or compile code as they run. */
#include "support/expect.h"
#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

#define SUITABLE_HOST "A100", "570.124.06"
#define TRITON_PTXAS SITE_PACKAGES "/triton/backends/nvidia/bin/ptxas"

static struct recipe *cuda_image_with_python(void)
{
	struct recipe *image = nvidia_cuda_runtime(CPU_AMD64, "12.4");

	install_python(image);
	recipe_command(image, "python3");
	return image;
}

START_TEST(onnxruntime_for_another_cuda_major_would_fall_back_to_the_cpu)
{
	struct recipe *image = cuda_image_with_python();

	install_onnxruntime(image, "1.18.0", "11.8");
	assert_fails(check(image, SUITABLE_HOST), "missing-library", .path = "**/libonnxruntime_providers_cuda.so",
		     .says = "libcublasLt.so.11|CPU");
}
END_TEST

/* The wheel bundles cuDNN's shim under another name, and none of the parts that the shim opens. */
static struct recipe *ctranslate2_image(void)
{
	static const char bundled[] = SITE_PACKAGES "/ctranslate2.libs";
	struct recipe *image = cuda_image_with_python();
	struct elf_wish shim = cudnn_shim_wish();

	install_library(image, begin_wheel(image, "ctranslate2"), "_ext" EXTENSION,
			.needed = "libctranslate2-bc15bf3f.so.4.5.0 " CXX_NEEDS,
			.rpath = "$ORIGIN/../ctranslate2.libs");
	install_library(image, bundled, "libctranslate2-bc15bf3f.so.4.5.0",
			.soname = "libctranslate2-bc15bf3f.so.4.5.0", .needed = "libcudnn-74a4c495.so.9.1.0 " CXX_NEEDS,
			.rpath = "$ORIGIN", .strings = "libcublas.so.12", .static_runtime = true,
			.modules = module_for("12.2", "sm_53 sm_60 sm_70 sm_75 sm_80 sm_86 compute_86"));
	shim.soname = "libcudnn-74a4c495.so.9.1.0";
	install_library_from(image, bundled, shim.soname, shim);
	claim_for_wheel(image, SITE_PACKAGES, "ctranslate2", "4.5.0");
	return image;
}

START_TEST(ctranslate2_fails_without_cudnn)
{
	assert_fails(check(ctranslate2_image(), SUITABLE_HOST), "missing-library", .path = "**/ctranslate2.libs/*",
		     .says = "libcudnn");
}
END_TEST

START_TEST(ctranslate2_needs_to_be_told_of_a_cudnn_wheel)
{
	struct recipe *image = ctranslate2_image();

	install_cudnn_wheel(image, "9.1.0", "12.4");
	assert_warns(check(image, SUITABLE_HOST), "missing-library",
		     .fix = "LD_LIBRARY_PATH|" SITE_PACKAGES "/nvidia/cudnn/lib");
	assert_passes(check(image, SUITABLE_HOST, .env = "LD_LIBRARY_PATH=" SITE_PACKAGES "/nvidia/cudnn/lib"));
}
END_TEST

START_TEST(cpu_only_pytorch_fails_unless_something_else_uses_the_gpu)
{
	struct recipe *image = cuda_image_with_python();

	install_torch(image, &(struct torch_build){"2.5.1+cpu"});
	assert_fails(check(image, SUITABLE_HOST), "cpu-only-framework", .says = "orch");
	install_nvcc_program(image, "12.4", "sm_80");
	assert_warns(check(image, SUITABLE_HOST), "cpu-only-framework", .says = "orch");
}
END_TEST

static void install_ptxas(struct recipe *image, const char *path, const char *release)
{
	const char *banner = test_printf("Cuda compilation tools, release %s, V%s.88", release, release);

	install_program(image, path, .needed = GLIBC_NEEDS,
			.sections = {{".data", bytes_join(bytes_of(banner), (struct bytes){"", 1})}});
}

static struct recipe *triton_image(const struct torch_build *torch, const char *ptxas)
{
	struct recipe *image = torch_image(torch);

	install_library(image, test_printf("%s/_C", begin_wheel(image, "triton")), "libtriton.so", .needed = CXX_NEEDS);
	install_ptxas(image, TRITON_PTXAS, ptxas);
	claim_for_wheel(image, SITE_PACKAGES, "triton", "3.4.0");
	return image;
}

static void install_gcc(struct recipe *image)
{
	recipe_step(image, "RUN apt-get install -y gcc python3-dev");
	install_program(image, "/usr/bin/x86_64-linux-gnu-gcc-11", .needed = "libc.so.6");
	recipe_link(image, "/usr/bin/gcc", "x86_64-linux-gnu-gcc-11");
	recipe_link(image, "/usr/bin/cc", "gcc");
	install_program(image, "/usr/bin/as", .needed = "libc.so.6");
	install_program(image, "/usr/sbin/ldconfig", .is_static = true);
	recipe_text(image, "/usr/include/stdlib.h", "");
	recipe_text(image, "/usr/include/python3.10/Python.h", "");
	claim_for_dpkg(image, "gcc", "4:11.2.0-1ubuntu1");
}

START_TEST(missing_c_compiler_matters_where_triton_is_always_used)
{
	struct recipe *image = triton_image(&torch_cu128, "12.8");

	assert_notes(check(image, SUITABLE_HOST), "compiler-missing", .fix = "gcc");
	install_torch_extension(image, begin_wheel(image, "vllm"), "_C.abi3.so", "12.8", "sm_70 sm_80 sm_90");
	claim_for_wheel(image, SITE_PACKAGES, "vllm", "0.10.2");
	assert_warns(check(image, SUITABLE_HOST), "compiler-missing", .says = "vllm~vLLM", .fix = "gcc");
	install_gcc(image);
	const struct run *report = check(image, SUITABLE_HOST);

	assert_passes(report);
	assert_no_finding(report, "compiler-missing");
}
END_TEST

static void assert_ptxas_can_be_replaced(struct recipe *image, const char *gpu, const char *driver, const char *release)
{
	recipe_step(image, "COPY --from=build /usr/local/cuda/bin/ptxas /opt/cuda/bin/");
	install_ptxas(image, "/opt/cuda/bin/ptxas", release);
	recipe_env(image, "TRITON_PTXAS_PATH=/opt/cuda/bin/ptxas");
	assert_passes(check(image, gpu, driver));
}

START_TEST(ptxas_of_a_newer_major_makes_code_that_the_driver_rejects)
{
	struct recipe *image = triton_image(&torch_cu118, "12.4");

	install_gcc(image);
	assert_warns(check(image, "A100", "520.61.05"), "compiler-mismatch", 200, .path = TRITON_PTXAS, .says = "12.4",
		     .fix = "TRITON_PTXAS_PATH");
	assert_ptxas_can_be_replaced(image, "A100", "520.61.05", "11.8");
}
END_TEST

START_TEST(ptxas_older_than_the_gpu_rejects_its_name)
{
	struct recipe *image = triton_image(&torch_cu130, "12.8");

	install_gcc(image);
	assert_warns(check(image, "B300", "580.95.05"), "compiler-mismatch", .path = TRITON_PTXAS,
		     .says = "sm_103|gpu-name", .fix = "TRITON_PTXAS_PATH");
	assert_ptxas_can_be_replaced(image, "B300", "580.95.05", "13.0");
}
END_TEST

START_TEST(tensorrt_engine_is_tied_to_what_built_it)
{
	static const char engine[256] = {'f', 't', 'r', 't', [24] = 10, 3, 0, 30};
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");

	recipe_step(image, "COPY detector.engine /models/");
	recipe_file(image, "/models/detector.engine", (struct bytes){engine, sizeof(engine)});
	assert_notes(check(image, SUITABLE_HOST), "engine-file", .path = "/models/detector.engine", .says = "10.3");
}
END_TEST

START_TEST(one_extension_whose_ptx_is_too_new_fails_its_package)
{
	struct recipe *image = torch_image(&torch_cu130);
	const char *package = begin_wheel(image, "pointops");

	install_torch_extension(image, package, "_C" EXTENSION, "13.2", "sm_80 sm_90");
	install_torch_extension(image, package, "_sampling" EXTENSION, "13.2", "sm_80 compute_80");
	claim_for_wheel(image, SITE_PACKAGES, "pointops", "1.0");
	const struct run *report = check(image, "H100", "580.95.05");

	assert_fails(report, "ptx-too-new", 222, .path = "**/_sampling" EXTENSION, .says = "9.2");
	assert_no_finding(report, .severity = "fail", .path = "**/_C" EXTENSION);
}
END_TEST

/* As conda-forge builds OpenMM: a plug-in with no kernels, which compiles all of them with the environment's NVRTC. */
static struct recipe *image_that_compiles(const char *nvrtc, const char *imports, struct bytes modules)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "RUN conda install openmm");
	install_library(image, "/opt/conda/lib", test_printf("libnvrtc.so.%s", nvrtc), .soname = "libnvrtc.so.12");
	claim_for_conda(image, "/opt/conda", "cuda-nvrtc", nvrtc, "0");
	install_library(image, "/opt/conda/lib/plugins", "libOpenMMCUDA.so", .needed = "libnvrtc.so.12 libcuda.so.1",
			.rpath = "$ORIGIN/..", .imports = test_printf("cuModuleLoadDataEx %s", imports),
			.modules = modules);
	claim_for_conda(image, "/opt/conda", "openmm", "8.6.0", "0");
	return image;
}

/* openmm/openmm issues 3585 and 3598: error 222 whenever conda's toolkit is newer than the driver. */
START_TEST(ptx_made_at_run_time_needs_a_driver_as_new_as_nvrtc)
{
	struct recipe *image = image_that_compiles("12.9.86", "nvrtcGetPTX", (struct bytes){0});

	assert_fails(check(image, "T4", "535.54.03"), "ptx-too-new", 222, .path = "**/libOpenMMCUDA.so",
		     .fix = "cuda-version=12.2|575.51.03");
	assert_passes(check(image, "T4", "575.51.03"));
	assert_warns(
		check(image_that_compiles("12.9.86", "nvrtcGetPTX", module_for("12.4", "sm_75")), "T4", "535.54.03"),
		"ptx-too-new", 222);
	assert_passes(check(image_that_compiles("12.9.86", "nvrtcGetPTX nvrtcGetCUBIN", (struct bytes){0}), "T4",
			    "535.54.03"));
}
END_TEST

START_TEST(older_nvrtc_serves_a_newer_gpu_if_it_is_asked_for_its_targets)
{
	assert_warns(check(image_that_compiles("12.4.127", "nvrtcGetPTX", (struct bytes){0}), "RTX 5090", "580"),
		     "compiler-mismatch");
	assert_passes(check(image_that_compiles("12.4.127", "nvrtcGetPTX nvrtcGetSupportedArchs", (struct bytes){0}),
			    "RTX 5090", "580"));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("frameworks", &tests);

	tcase_add_test(tests, onnxruntime_for_another_cuda_major_would_fall_back_to_the_cpu);
	tcase_add_test(tests, ctranslate2_fails_without_cudnn);
	tcase_add_test(tests, ctranslate2_needs_to_be_told_of_a_cudnn_wheel);
	tcase_add_test(tests, cpu_only_pytorch_fails_unless_something_else_uses_the_gpu);
	tcase_add_test(tests, missing_c_compiler_matters_where_triton_is_always_used);
	tcase_add_test(tests, ptxas_of_a_newer_major_makes_code_that_the_driver_rejects);
	tcase_add_test(tests, ptxas_older_than_the_gpu_rejects_its_name);
	tcase_add_test(tests, tensorrt_engine_is_tied_to_what_built_it);
	tcase_add_test(tests, one_extension_whose_ptx_is_too_new_fails_its_package);
	tcase_add_test(tests, ptx_made_at_run_time_needs_a_driver_as_new_as_nvrtc);
	tcase_add_test(tests, older_nvrtc_serves_a_newer_gpu_if_it_is_asked_for_its_targets);
	return suite;
}
