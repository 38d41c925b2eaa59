/* Images that look broken, and work. */
#include "support/drivers.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

static void install_ollama_back_end(struct recipe *image, const char *name, const char *targets)
{
	const struct cuda_release *release = cuda_release_named(name);
	const char *folder = test_printf("/usr/lib/ollama/cuda_v%u", release->major);

	install_library_from(image, folder, test_printf("libcudart.so.%s", release->cudart), cudart_wish(release));
	install_library_from(image, folder, test_printf("libcublas.so.%s", release->cublas),
			     cublas_wish(release, release->targets));
	install_library_from(image, folder, test_printf("libcublasLt.so.%s", release->cublas),
			     cublas_lt_wish(release, release->targets));
	install_library(image, folder, "libggml-cuda.so", .runpath = "$ORIGIN", .modules = module_for(name, targets),
			.needed = test_printf("libggml-base.so %s libcublas.so.%u libcuda.so.1 " CXX_NEEDS,
					      cudart_soname(release), release->major));
}

static struct recipe *ollama_image(void)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "COPY --from=archive /lib/ollama /usr/lib/ollama");
	install_program(image, "/usr/bin/ollama", .needed = CXX_NEEDS);
	install_library(image, "/usr/lib/ollama", "libggml-base.so", .soname = "libggml-base.so", .needed = CXX_NEEDS);
	install_ollama_back_end(image, "12.8", "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90 sm_120");
	install_ollama_back_end(image, "13.0", "sm_75 sm_80 sm_86 sm_90 sm_100 sm_120");
	recipe_env(image, "LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64");
	recipe_env(image, "NVIDIA_DRIVER_CAPABILITIES=compute,utility");
	recipe_entrypoint(image, "/bin/ollama");
	recipe_command(image, "serve");
	return image;
}

START_TEST(one_back_end_that_runs_is_enough)
{
	assert_notes(check(ollama_image(), "A100", "570.124.06"), "alternative", .says = "cuda_v12");
	assert_notes(check(ollama_image(), "V100", "580.95.05"), "alternative", .says = "cuda_v12");
	assert_notes(check(ollama_image(), "B200", "580.95.05"), "alternative", .says = "cuda_v13");
}
END_TEST

START_TEST(back_ends_fail_when_none_runs)
{
	assert_fails(check(ollama_image(), "A100", "470.57.02"), "driver-too-old", 35);
}
END_TEST

static struct recipe *bitsandbytes_image(const char *targets_for_12_4)
{
	static const char *const releases[] = {"11.8", "12.1", "12.4", "12.6", "12.8", "13.0"};
	struct recipe *image = torch_image(&torch_cu124);
	const char *package = begin_wheel(image, "bitsandbytes");

	install_library(image, package, "libbitsandbytes_cpu.so", .needed = CXX_NEEDS);
	array_each(name, releases) {
		const struct cuda_release *release = cuda_release_named(*name);

		install_library(
			image, package, test_printf("libbitsandbytes_cuda%u%u.so", release->major, release->minor),
			.needed = test_printf("%s libcublas.so.%u " CXX_NEEDS, cudart_soname(release), release->major),
			.modules = module_for(*name,
					      string_equal(*name, "12.4") ? targets_for_12_4 : "sm_75 sm_80 sm_90"));
	}
	claim_for_wheel(image, SITE_PACKAGES, "bitsandbytes", "0.48.1");
	return image;
}

START_TEST(only_the_library_that_matches_pytorchs_cuda_counts)
{
	const struct run *unfit = check(bitsandbytes_image("sm_75 sm_80"), "H100", "550.54.15");

	assert_passes(check(bitsandbytes_image("sm_75 sm_80 sm_90"), "H100", "550.54.15"));
	assert_fails(unfit, "no-kernel-image", 209, .path = "**/libbitsandbytes_cuda124.so");
}
END_TEST

START_TEST(hopper_only_extension_is_a_missing_feature)
{
	static const char *const packages[][2] = {{"vllm", "vllm_flash_attn/_vllm_fa3_C.abi3.so"},
						  {"unlisted", "_hopper.abi3.so"}};
	struct recipe *image = torch_image(&torch_cu124);
	const char *package = begin_wheel(image, packages[_i][0]);

	install_torch_extension(image, package, "_C.abi3.so", "12.4", "sm_70 sm_80 sm_90");
	install_torch_extension(image, package, packages[_i][1], "12.4", "sm_90a");
	claim_for_wheel(image, SITE_PACKAGES, packages[_i][0], "0.8.5");
	assert_warns(check(image, "A100", "550.54.15"), "no-kernel-image~partial-coverage",
		     .path = test_printf("%s/%s", package, packages[_i][1]));
	assert_passes(check(image, "H100", "550.54.15"));
}
END_TEST

START_TEST(tensorrt_provider_without_tensorrt_is_a_note)
{
	struct recipe *image = nvidia_cuda_runtime(CPU_AMD64, "12.4");

	install_python(image);
	install_onnxruntime(image, "1.20.1", "12.4");
	assert_notes(check(image, "A100", "550.54.15"), "missing-library",
		     .path = "**/libonnxruntime_providers_tensorrt.so", .says = "libnvinfer.so.10");
}
END_TEST

START_TEST(extensions_need_no_run_path_to_what_python_loaded_first)
{
	struct recipe *image = torch_image(&torch_cu124);

	install_torch_extension(image, begin_wheel(image, "torchvision"), "_C.so", "12.4", "sm_70 sm_80 sm_90");
	claim_for_wheel(image, SITE_PACKAGES, "torchvision", "0.20.1");
	install_library(image, begin_wheel(image, "unlisted"), "_blas" EXTENSION,
			.needed = "libcublas.so.12 libcusparse.so.12 " CXX_NEEDS, .runpath = "/home/builder/cuda/lib64",
			.static_runtime = true, .modules = module_for("12.4", "sm_80"));
	claim_for_wheel(image, SITE_PACKAGES, "unlisted", "1.0");
	assert_passes(check(image, "A100", "550.54.15"));
}
END_TEST

START_TEST(unused_toolkit_is_no_failure_but_its_requirement_is)
{
	struct recipe *image = nvidia_cuda_runtime(CPU_AMD64, "12.8");

	install_python(image);
	install_torch(image, &torch_cu118);
	const struct run *legacy = check(image, "RTX 3080", "470.86", .launch = "legacy");

	assert_passes(check(image, "RTX 3080", "470.86", .launch = "cdi"));
	assert_fails(legacy, "requirement-unmet");
	assert_no_finding(legacy, "driver-too-old", .severity = "fail");
}
END_TEST

START_TEST(driver_and_devices_come_from_the_host)
{
	struct recipe *image = debian_like(CPU_AMD64);

	install_application(image, .needed = "libcuda.so.1 libnvidia-ml.so.1", .imports = "cuInit nvmlInit_v2",
			    .modules = module_for("12.4", "sm_80"));
	recipe_env(image, "LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/compat/lib");
	assert_passes(check(image, "A100", "550.54.15"));
}
END_TEST

static struct bytes kernels_for(const char *targets)
{
	return elf_library(.needed = CXX_NEEDS, .static_runtime = true, .modules = module_for("12.4", targets));
}

static struct recipe *image_with_old_plugin(void)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");

	recipe_step(image, "COPY plugins /opt/plugins");
	recipe_file(image, "/opt/plugins/libfilter.so", kernels_for("sm_52"));
	recipe_step(image, "RUN update-plugins");
	return image;
}

START_TEST(what_a_later_layer_removed_does_not_count)
{
	struct recipe *deleted = image_with_old_plugin();
	struct recipe *folder_deleted = image_with_old_plugin();
	struct recipe *folder_emptied = image_with_old_plugin();
	struct recipe *replaced = image_with_old_plugin();

	recipe_delete(deleted, "/opt/plugins/libfilter.so");
	recipe_delete(folder_deleted, "/opt/plugins");
	recipe_empty_folder(folder_emptied, "/opt/plugins");
	recipe_file(replaced, "/opt/plugins/libfilter.so", kernels_for("sm_80"));
	assert_fails(check(image_with_old_plugin(), "A100", "550.54.15"), "no-kernel-image", 209,
		     .path = "/opt/plugins/libfilter.so");
	assert_passes(check(deleted, "A100", "550.54.15"));
	assert_passes(check(folder_deleted, "A100", "550.54.15"));
	assert_passes(check(folder_emptied, "A100", "550.54.15"));
	assert_passes(check(replaced, "A100", "550.54.15"));
}
END_TEST

static struct bytes static_archive_of(struct bytes member)
{
	return bytes_join(bytes_of(test_printf("!<arch>\n%-16s%-12d%-6d%-6d%-8d%-10zu`\n", "kernels.o/", 0, 0, 0, 644,
					       member.size)),
			  member);
}

START_TEST(development_tools_decide_nothing)
{
	static const char folder[] = "/usr/local/cuda-12.8/targets/x86_64-linux/lib";
	static const char nsight[] = "/opt/nvidia/nsight-compute/2025.1.1";
	struct recipe *image = nvidia_cuda_runtime(CPU_AMD64, "12.8");
	struct bytes older_gpus = module_for("12.8", "sm_70 sm_75");

	recipe_step(image, "RUN apt-get install -y cuda-libraries-dev-12-8 cuda-nsight-compute-12-8");
	recipe_env(image, "LIBRARY_PATH=/usr/local/cuda/lib64/stubs");
	install_stub_driver(image, test_printf("%s/stubs", folder));
	claim_for_dpkg(image, "cuda-driver-dev-12-8", "12.8.90-1");
	recipe_file(image, test_printf("%s/libcublas_static.a", folder), static_archive_of(kernels_for("sm_70")));
	claim_for_dpkg(image, "libcublas-dev-12-8", "12.8.4.1-1");
	install_library(image, folder, "libcupti.so.2025.1.1", .soname = "libcupti.so.12", .needed = GLIBC_NEEDS,
			.sections = {{".data", older_gpus}});
	claim_for_dpkg(image, "cuda-cupti-12-8", "12.8.90-1");
	install_library(image, "/usr/local/cuda-12.8/compute-sanitizer", "libsanitizer-collection.so",
			.needed = GLIBC_NEEDS, .modules = older_gpus);
	claim_for_dpkg(image, "cuda-sanitizer-12-8", "12.8.93-1");
	install_program(image, test_printf("%s/host/linux-desktop-glibc_2_11_3-x64/ncu-ui.bin", nsight),
			.needed = "libQt6Core.so.6 libGL.so.1 libc.so.6", .strings = "libcuda.so.1");
	recipe_file(image, test_printf("%s/target/linux-desktop-t210-a64/libcuda-injection.so", nsight),
		    elf_library(.cpu = CPU_ARM64, .needed = GLIBC_NEEDS, .modules = older_gpus));
	claim_for_dpkg(image, "nsight-compute-2025.1.1", "2025.1.1.2-1");
	assert_passes(check(image, "H100", "570.124.06"));
}
END_TEST

START_TEST(side_library_that_dropped_the_gpu_does_not_fail_the_framework)
{
	static const char folder[] = SITE_PACKAGES "/nvidia/cufile/lib";
	struct recipe *image = torch_image(
		&(struct torch_build){"2.7.0", "12.6", torch_cu124.targets, "9.5.1", .also_needs = "libcufile.so.0"});

	recipe_step(image, "RUN pip install nvidia-cufile-cu12");
	install_library(image, folder, "libcufile.so.0", .soname = "libcufile.so.0", .needed = CXX_NEEDS,
			.static_runtime = true, .strings = "libcufile_rdma.so.1",
			.modules = module_for("12.6", "sm_60 sm_70 sm_80 sm_86 compute_86"));
	install_library(image, folder, "libcufile_rdma.so.1", .soname = "libcufile_rdma.so.1",
			.needed = "libmlx5.so.1 librdmacm.so.1 libibverbs.so.1 " CXX_NEEDS);
	claim_for_wheel(image, SITE_PACKAGES, "nvidia-cufile-cu12", "1.11.1.6");
	assert_passes(check(image, "Tesla M60", "560.35.05"));
}
END_TEST

START_TEST(accelerator_that_lacks_the_gpu_is_a_warning)
{
	struct recipe *image = torch_image(&torch_cu124);

	begin_wheel(image, "flash_attn");
	install_torch_extension(image, SITE_PACKAGES, "flash_attn_2_cuda" EXTENSION, "12.4", "sm_80 sm_90");
	claim_for_wheel(image, SITE_PACKAGES, "flash-attn", "2.7.4.post1");
	assert_warns(check(image, "T4", "550.54.15"), "no-kernel-image", 209, .path = "**/flash_attn_2_cuda*");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("false alarms", &tests);

	tcase_add_test(tests, one_back_end_that_runs_is_enough);
	tcase_add_test(tests, back_ends_fail_when_none_runs);
	tcase_add_test(tests, only_the_library_that_matches_pytorchs_cuda_counts);
	tcase_add_loop_test(tests, hopper_only_extension_is_a_missing_feature, 0, 2);
	tcase_add_test(tests, tensorrt_provider_without_tensorrt_is_a_note);
	tcase_add_test(tests, extensions_need_no_run_path_to_what_python_loaded_first);
	tcase_add_test(tests, unused_toolkit_is_no_failure_but_its_requirement_is);
	tcase_add_test(tests, driver_and_devices_come_from_the_host);
	tcase_add_test(tests, what_a_later_layer_removed_does_not_count);
	tcase_add_test(tests, development_tools_decide_nothing);
	tcase_add_test(tests, side_library_that_dropped_the_gpu_does_not_fail_the_framework);
	tcase_add_test(tests, accelerator_that_lacks_the_gpu_is_a_warning);
	return suite;
}
