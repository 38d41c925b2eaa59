/*
 * What each container runtime makes of an image's variables. The verdicts follow enroot's conf/hooks/98-nvidia.sh and
 * internal/config/image/cuda_image.go of the container toolkit 1.17.8 to 1.20.0.
 */
#include "support/expect.h"
#include "support/modules.h"
#include "support/suite.h"
#include "support/toolkit.h"

#define A100 "A100", "550.54.15"
#define VISIBLE "NVIDIA_VISIBLE_DEVICES=all "
#define COMPUTE "NVIDIA_DRIVER_CAPABILITIES=compute,utility "

static const struct {
	const char *launch, *variables, *verdict, *rule;
} environments[] = {
	{"enroot", VISIBLE COMPUTE, "pass"},
	{"enroot", COMPUTE, "warn", "driver-not-found"},
	{"enroot", COMPUTE "CUDA_VERSION=12.4.1", "warn", "driver-not-found"},
	{"enroot", COMPUTE "NVIDIA_VISIBLE_DEVICES=void", "warn", "driver-not-found"},
	{"enroot", VISIBLE COMPUTE "NVIDIA_REQUIRE_CUDA=cuda>=13.0", "fail", "requirement-unmet"},
	{"enroot", VISIBLE COMPUTE "NVIDIA_REQUIRE_CUDA=cuda>=13.0 NVIDIA_DISABLE_REQUIRE=no", "pass"},
	{"legacy", "NVIDIA_REQUIRE_CUDA=cuda>=13.0 NVIDIA_DISABLE_REQUIRE=yes", "fail", "requirement-unmet"},
	{"enroot", VISIBLE COMPUTE "NVIDIA_REQUIRE_JETPACK=csv-mounts=all", "fail", "requirement-invalid"},
	{"legacy", "NVIDIA_REQUIRE_JETPACK=csv-mounts=all", "pass"},
	{"enroot", VISIBLE "NVIDIA_DRIVER_CAPABILITIES=compute,ngx", "fail", "requirement-invalid"},
	{"enroot", VISIBLE "NVIDIA_DRIVER_CAPABILITIES=ngx,all", "fail", "requirement-invalid"},
	{"enroot", VISIBLE "NVIDIA_DRIVER_CAPABILITIES=all,ngx", "pass"},
	{"legacy", "NVIDIA_DRIVER_CAPABILITIES=compute,ngx", "pass"},
	{"legacy", "CUDA_VERSION=12", "pass"},
	{"legacy", "CUDA_VERSION=v12.4", "pass"},
	{"legacy", "CUDA_VERSION=12.4.1-1", "pass"},
	{"legacy", "CUDA_VERSION=v12.6", "fail", "requirement-unmet"},
	{"legacy", "CUDA_VERSION=12.4.1.003", "fail", "requirement-invalid"},
	{"legacy", "CUDA_VERSION=12-4", "fail", "requirement-invalid"},
	{"legacy", "CUDA_VERSION=12.04", "fail", "requirement-invalid"},
	{"legacy", "CUDA_VERSION=12.4.1.003 NVIDIA_REQUIRE_CUDA=cuda>=9.0", "pass"},
};

START_TEST(variables_are_read_as_the_runtime_does)
{
	struct recipe *image = nvcc_program_image(CPU_AMD64, "12.4", "sm_80");
	struct strings variables = test_words(environments[_i].variables);

	vec_each(variable, &variables)
		recipe_env(image, *variable);
	const struct run *report = check(image, A100, .launch = environments[_i].launch);

	assert_verdict(report, environments[_i].verdict);
	if (environments[_i].rule)
		assert_finding(report, environments[_i].rule, .severity = environments[_i].verdict);
}
END_TEST

#define NIX_GLIBC "/nix/store/0000-glibc-2.39/lib"
#define LOADER "ld-linux-x86-64.so.2"

START_TEST(a_nix_image_finds_glibc_in_the_store)
{
	struct recipe *image = recipe_new(CPU_AMD64);
	struct strings parts = test_words(GLIBC_NEEDS);

	install_library(image, NIX_GLIBC, LOADER, .soname = LOADER);
	vec_each(part, &parts)
		install_library(image, NIX_GLIBC, *part, .soname = *part, .needed = LOADER);
	install_program(image, APPLICATION, .interpreter = NIX_GLIBC "/" LOADER, .needed = "libc.so.6",
			.runpath = NIX_GLIBC, .static_runtime = true, .modules = module_for("12.4", "sm_80"));
	recipe_entrypoint(image, APPLICATION);
	recipe_env(image, "LD_LIBRARY_PATH=/usr/lib64");
	assert_passes(check(image, A100));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("container runtime", &tests);

	tcase_add_loop_test(tests, variables_are_read_as_the_runtime_does, 0, ARRAY_LENGTH(environments));
	tcase_add_test(tests, a_nix_image_finds_glibc_in_the_store);
	return suite;
}
