/* `host` with no file, and `check` with no host. Brands are nvml.h's numbers. */
#include "support/expect.h"
#include "support/fake_machine.h"
#include "support/modules.h"
#include "support/scratch.h"
#include "support/suite.h"

#define H100 "NVIDIA H100 80GB HBM3:90:14"

static const struct description {
	struct fake_machine machine;
	const char *prints, *never;
} descriptions[] = {
	{{H100 ";" H100, "580.65.06", "13000"}, "gpu: H100\n|driver: 580.65.06|CUDA 13.0", "brand|compat|wsl"},
	{{"NVIDIA GeForce RTX 4090:89:5;Tesla T4:75:14", "550.120", "12040"},
	 "gpu: [GeForce RTX 4090, Tesla T4]",
	 "brand"},
	{{"NVIDIA A10:86:10;Tesla T4:75:14", "550.120", "12040"},
	 "gpu: A10\n|brand: vws|gpu: Tesla T4\n",
	 "brand: nvidia"},
	{{"NVIDIA GeForce RTX 7090:140:5", "655.10", "14020"},
	 "gpu: sm_140|brand: geforce|driver_cuda: 14.2|newer than",
	 "7090"},
	{{H100, NULL, "12040"}, "driver_cuda: 12.4", "driver:"},
	{{H100, "535.183.01", "13000", .library = "compat/libcuda.so.580.65.06"},
	 "driver: 535.183.01|(CUDA 12.2)|compat/libcuda.so.580.65.06|not the host's own",
	 "driver_cuda"},
	{{H100, "580.65.06", "12090", "803", .library = "compat/libcuda.so.575.57.08"},
	 "gpu: H100|driver: 580.65.06|does not accept this kernel driver (error 803)",
	 "12.9"},
	{{H100, "580.65.06", NULL, "34", .library = "stubs/libcuda.so"},
	 "gpu: H100|stubs/libcuda.so is the toolkit's stub",
	 "803"},
};

START_TEST(describes_the_machine)
{
	const struct run *run = cudafit_on(&descriptions[_i].machine, "host");

	assert_status(run, 0);
	assert_prints(run, descriptions[_i].prints);
	assert_never_prints(run, descriptions[_i].never);
}
END_TEST

static const struct refusal {
	struct fake_machine machine;
	const char *complaint;
} refusals[] = {
	{{.no_driver = true}, "no usable NVIDIA driver|cudafit host FILE"},
	{{.init = "34", .library = "stubs/libcuda.so"}, "stubs/libcuda.so|stub|error 34"},
	{{.init = "804", .library = "compat/libcuda.so.570.86.10"}, "does not accept this GPU (error 804)"},
	{{.init = "803"}, "does not match the kernel driver"},
	{{.init = "100"}, "finds no GPU|--gpus all"},
	{{H100, "580.65.06", .init = "crash"}, "crashed while starting|libcuda.so.1.1"},
	{{H100, NULL, "13000", .library = "compat/libcuda.so.580.65.06"}, "not the host's own|--driver"},
};

START_TEST(explains_why_it_cannot)
{
	const struct run *run = cudafit_on(&refusals[_i].machine, "host");

	assert_status(run, 2);
	assert_complains(run, refusals[_i].complaint);
}
END_TEST

START_TEST(without_nvml_the_kernel_module_gives_the_number)
{
	struct fake_machine machine = {H100, NULL, "12080", .root = scratch_folder()};

	scratch_write(machine.root, "proc/driver/nvidia/version",
		      bytes_of("NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  570.124.06  Release Build\n"
			       "GCC version:  gcc version 12.3.0\n"));
	const struct run *run = cudafit_on(&machine, "host", "--name", "box");

	assert_prints(run, "name: box|driver: 570.124.06");
}
END_TEST

START_TEST(wsl_is_known_by_its_kernel)
{
	struct fake_machine machine = {"NVIDIA GeForce RTX 3060:86:5", "572.61", "12080", .root = scratch_folder()};

	scratch_write(machine.root, "proc/sys/kernel/osrelease", bytes_of("5.15.167.4-microsoft-standard-WSL2\n"));
	const struct run *run = cudafit_on(&machine, "host");

	assert_prints(run, "driver: 572.61|wsl: true|CUDA 12.8");
}
END_TEST

static const char *jetson_root(const char *model)
{
	static const char compatible[] = "nvidia,p3768-0000+p3767-0000\0nvidia,p3767-0000\0nvidia,tegra234";
	const char *root = scratch_folder();

	scratch_write(root, "proc/device-tree/compatible", (struct bytes){compatible, sizeof(compatible)});
	scratch_write(root, "proc/device-tree/model", (struct bytes){model, strlen(model) + 1});
	scratch_write(root, "etc/nv_tegra_release",
		      bytes_of("# R36 (release), REVISION: 4.3, GCID: 1, BOARD: generic, EABI: aarch64\n"));
	return root;
}

START_TEST(a_jetson_is_known_by_its_files)
{
	struct fake_machine working = {
		"Orin:87:14", "540.4.0", "12060",
		.root = jetson_root("NVIDIA Jetson Orin NX Engineering Reference Developer Kit")};
	struct fake_machine custom = {.no_driver = true, .root = jetson_root("Acme carrier board")};
	const struct run *run = cudafit_on(&working, "host");

	assert_prints(run, "gpu: Jetson Orin NX\n|l4t: 36.4.3|JetPack 6.2 ");
	assert_never_prints(run, "540|driver:|gpu: Jetson Orin\n");
	run = cudafit_on(&custom, "host");
	assert_prints(run, "gpu: Jetson Orin\n|l4t: 36.4.3|CUDA does not work here");
}
END_TEST

START_TEST(check_with_no_host_uses_this_machine)
{
	const char *module = scratch_file("kernel.fatbin", real_module("cuda13.0-sm_80.fatbin"));
	const struct run *run = cudafit_on(&descriptions[0].machine, "check", module, "--format", "json");

	assert_fails(run, "no-kernel-image", 209);
	run = cudafit_on(&refusals[0].machine, "check", module);
	assert_status(run, 2);
	assert_complains(run, "--gpu H100 --driver");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("machine", &tests);

	tcase_add_loop_test(tests, describes_the_machine, 0, ARRAY_LENGTH(descriptions));
	tcase_add_loop_test(tests, explains_why_it_cannot, 0, ARRAY_LENGTH(refusals));
	tcase_add_test(tests, without_nvml_the_kernel_module_gives_the_number);
	tcase_add_test(tests, wsl_is_known_by_its_kernel);
	tcase_add_test(tests, a_jetson_is_known_by_its_files);
	tcase_add_test(tests, check_with_no_host_uses_this_machine);
	return suite;
}
