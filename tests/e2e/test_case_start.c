/* Whether the container runtime starts the image, and which libcuda the loader then finds. */
#include "support/drivers.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/packages.h"
#include "support/suite.h"

#define STUBS "/usr/local/cuda-12.4/targets/x86_64-linux/lib/stubs"
#define SYSTEM_FOLDER "/usr/lib/x86_64-linux-gnu"

static struct recipe *program_on(const char *release, const char *targets)
{
	struct recipe *image = nvidia_cuda_base(CPU_AMD64, release);

	install_application(image, .needed = "libcudart.so.12", .modules = module_for(release, targets));
	return image;
}

START_TEST(unmet_requirement_can_be_lifted_where_the_code_does_not_need_it)
{
	struct recipe *image = program_on("12.8", "sm_89");

	assert_fails(check(image, "RTX 4090", "550.54.15", .launch = "legacy"), "requirement-unmet",
		     .says = "unsatisfied condition: cuda>=12.8", .fix = "NVIDIA_DISABLE_REQUIRE");
	assert_passes(check(image, "RTX 4090", "550.54.15", .launch = "legacy", .env = "NVIDIA_DISABLE_REQUIRE=1"));
}
END_TEST

START_TEST(unmet_requirement_is_not_lifted_where_the_code_needs_it)
{
	const struct run *report = check(program_on("12.8", "compute_89"), "RTX 4090", "550.54.15", .launch = "legacy");

	assert_fails(report, "requirement-unmet", .says = "unsatisfied condition: cuda>=12.8", .fix = "570");
	assert_no_finding(report, .fix = "NVIDIA_DISABLE_REQUIRE");
}
END_TEST

START_TEST(requirement_lets_a_listed_brand_and_branch_through)
{
	assert_passes(check(program_on("12.8", "sm_80"), "A100", "550.54.15", .launch = "legacy"));
}
END_TEST

START_TEST(unparsable_cuda_version_is_rejected)
{
	struct recipe *server = nvcc_program_image(CPU_AMD64, "12.6", "sm_80");
	struct recipe *jetson = nvcc_program_image(CPU_ARM64, "12.6", "sm_87");

	recipe_env(server, "CUDA_VERSION=cu12.6");
	recipe_env(jetson, "CUDA_VERSION=cu12.6");
	assert_fails(check(server, "A100", "570.124.06", .launch = "legacy"), "requirement-invalid",
		     .says = "CUDA_VERSION|cu12.6");
	assert_fails(check(jetson, "Jetson AGX Orin", .jetpack = "6.2", .launch = "csv"), "requirement-invalid",
		     .says = "CUDA_VERSION|cu12.6");
}
END_TEST

START_TEST(stub_fails_only_when_the_loader_finds_it)
{
	struct recipe *image = program_on("12.4", "sm_80");

	recipe_step(image, "RUN apt-get install -y cuda-driver-dev-12-4");
	install_stub_driver(image, STUBS);
	claim_for_dpkg(image, "cuda-driver-dev-12-4", "12.4.127-1");
	assert_passes(check(image, "A100", "550.54.15"));
	recipe_env(image, "LD_LIBRARY_PATH=/usr/local/cuda/lib64/stubs");
	assert_passes(check(image, "A100", "550.54.15"));
	recipe_step(image, "RUN ln -s libcuda.so /usr/local/cuda/lib64/stubs/libcuda.so.1");
	recipe_link(image, STUBS "/libcuda.so.1", "libcuda.so");
	assert_fails(check(image, "A100", "550.54.15"), "stub-driver", 34, .path = "**/stubs/libcuda.so*",
		     .says = "LD_LIBRARY_PATH");
}
END_TEST

static struct recipe *image_with_driver(const char *folder, const char *version)
{
	struct recipe *image = program_on("12.4", "sm_80");
	const char *package = test_printf("libnvidia-compute-%.3s", version);

	recipe_step(image, test_printf("RUN apt-get install -y %s", package));
	install_host_driver(image, folder, version);
	claim_for_dpkg(image, package, test_printf("%s-0ubuntu1", version));
	return image;
}

START_TEST(bundled_driver_that_loses_is_a_warning)
{
	assert_warns(check(image_with_driver(SYSTEM_FOLDER, "535.183.01"), "A100", "550.54.15"), "bundled-driver",
		     .path = SYSTEM_FOLDER "/libcuda.so*", .says = "535.183.01");
}
END_TEST

START_TEST(bundled_driver_on_the_library_path_fails)
{
	struct recipe *image = image_with_driver("/opt/nvidia/lib", "535.183.01");

	recipe_env(image, "LD_LIBRARY_PATH=/opt/nvidia/lib");
	assert_fails(check(image, "A100", "550.54.15"), "bundled-driver", 803, .path = "/opt/nvidia/lib/libcuda.so*",
		     .says = "535.183.01");
}
END_TEST

/* ldconfig points libcuda.so.1 at the highest version in the folder. */
START_TEST(newer_bundled_driver_beside_the_hosts_fails)
{
	assert_fails(check(image_with_driver(SYSTEM_FOLDER, "570.124.06"), "A100", "550.54.15", .launch = "legacy"),
		     "bundled-driver", 803, .path = SYSTEM_FOLDER "/libcuda.so*");
}
END_TEST

START_TEST(bundled_driver_may_stop_the_start_on_wsl)
{
	const struct run *report =
		check(image_with_driver(SYSTEM_FOLDER, "535.183.01"),
		      .policy = "version: 1\nhosts: [{name: desk, gpu: RTX 4090, driver: 572.61, wsl: true}]\n");

	assert_warns(report, "bundled-driver", .says = "WSL");
}
END_TEST

static struct recipe *image_with_leftover(const char *folder)
{
	struct recipe *image = program_on("12.4", "sm_80");

	recipe_step(image, "RUN make");
	recipe_text(image, test_printf("%s/libcuda.so.418.56", folder), "");
	recipe_link(image, test_printf("%s/libcuda.so.1", folder), "libcuda.so.418.56");
	return image;
}

START_TEST(empty_leftover_of_a_driver_is_a_note)
{
	assert_notes(check(image_with_leftover(SYSTEM_FOLDER), "A100", "550.54.15"), "bundled-driver",
		     .path = SYSTEM_FOLDER "/libcuda.so.418.56");
}
END_TEST

START_TEST(empty_leftover_fails_when_the_search_reaches_it)
{
	struct recipe *image = image_with_leftover("/opt/lib");

	recipe_env(image, "LD_LIBRARY_PATH=/opt/lib");
	assert_fails(check(image, "A100", "550.54.15"), "driver-not-found~bundled-driver", 35,
		     .path = "/opt/lib/libcuda.so*");
}
END_TEST

static const struct {
	const char *library, *capability;
} capabilities[] = {{"libnvidia-encode.so.1", "video"}, {"libnvoptix.so.1", "graphics"}};

START_TEST(driver_library_needs_its_capability)
{
	struct recipe *image = nvidia_cuda_base(CPU_AMD64, "12.4");
	const char *granted = test_printf("NVIDIA_DRIVER_CAPABILITIES=compute,utility,%s", capabilities[_i].capability);

	install_application(image, .needed = test_printf("libcudart.so.12 %s", capabilities[_i].library),
			    .modules = module_for("12.4", "sm_75"));
	assert_fails(check(image, "T4", "550.54.15", .launch = "legacy"), "missing-capability", .path = APPLICATION,
		     .says = capabilities[_i].library, .fix = capabilities[_i].capability);
	assert_passes(check(image, "T4", "550.54.15", .launch = "legacy", .env = granted));
	assert_passes(check(image, "T4", "550.54.15", .launch = "cdi"));
}
END_TEST

START_TEST(driver_library_that_may_be_opened_is_a_note)
{
	struct recipe *image = program_on("12.4", "sm_75");

	recipe_step(image, "COPY --from=build /src/librender.so.1 /usr/local/lib/");
	install_library(image, "/usr/local/lib", "librender.so.1", .soname = "librender.so.1", .needed = GLIBC_NEEDS,
			.strings = test_printf("libcuda.so.1 %s", capabilities[_i].library));
	assert_notes(check(image, "T4", "550.54.15", .launch = "legacy"), "missing-capability",
		     .says = capabilities[_i].capability);
}
END_TEST

START_TEST(gke_needs_its_folder_on_the_library_path)
{
	assert_fails(check(program_on("12.8", "sm_80"), "A100", "570.124.06", .launch = "gke"), "driver-not-found",
		     .fix = "LD_LIBRARY_PATH|/usr/local/nvidia/lib64");
	assert_passes(check(program_on("12.4", "sm_80"), "A100", "570.124.06", .launch = "gke"));
}
END_TEST

START_TEST(glibc_program_fails_on_alpine)
{
	struct recipe *image = recipe_new(CPU_AMD64);

	recipe_step(image, "ADD alpine-minirootfs-3.20.3-x86_64.tar.gz /");
	recipe_text(image, "/etc/alpine-release", "3.20.3\n");
	recipe_text(image, "/etc/os-release", "ID=alpine\nVERSION_ID=3.20.3\n");
	install_library(image, "/lib", "ld-musl-x86_64.so.1", .soname = "libc.musl-x86_64.so.1");
	install_program(image, "/bin/busybox", .interpreter = "/lib/ld-musl-x86_64.so.1",
			.needed = "libc.musl-x86_64.so.1");
	install_nvcc_program(image, "12.4", "sm_80");
	assert_fails(check(image, "A100", "550.54.15"), "musl", .path = APPLICATION, .says = "glibc");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("start", &tests);

	tcase_add_test(tests, unmet_requirement_can_be_lifted_where_the_code_does_not_need_it);
	tcase_add_test(tests, unmet_requirement_is_not_lifted_where_the_code_needs_it);
	tcase_add_test(tests, requirement_lets_a_listed_brand_and_branch_through);
	tcase_add_test(tests, unparsable_cuda_version_is_rejected);
	tcase_add_test(tests, stub_fails_only_when_the_loader_finds_it);
	tcase_add_test(tests, bundled_driver_that_loses_is_a_warning);
	tcase_add_test(tests, bundled_driver_on_the_library_path_fails);
	tcase_add_test(tests, newer_bundled_driver_beside_the_hosts_fails);
	tcase_add_test(tests, bundled_driver_may_stop_the_start_on_wsl);
	tcase_add_test(tests, empty_leftover_of_a_driver_is_a_note);
	tcase_add_test(tests, empty_leftover_fails_when_the_search_reaches_it);
	tcase_add_loop_test(tests, driver_library_needs_its_capability, 0, (int)ARRAY_LENGTH(capabilities));
	tcase_add_loop_test(tests, driver_library_that_may_be_opened_is_a_note, 0, (int)ARRAY_LENGTH(capabilities));
	tcase_add_test(tests, gke_needs_its_folder_on_the_library_path);
	tcase_add_test(tests, glibc_program_fails_on_alpine);
	return suite;
}
