#include "support/toolkit.h"

#include "support/modules.h"
#include "support/packages.h"

#define CUDA_11_TARGETS "sm_35 sm_50 sm_60 sm_61 sm_70 sm_75 sm_80 sm_86"
#define CUDA_12_TARGETS "sm_50 sm_60 sm_61 sm_70 sm_75 sm_80 sm_86 sm_90"

static const struct cuda_release releases[] = {
	{"10.2", 10, 2, "10.2.89", "10.2.2.89", "10.3.1.89", "440.33.01", "sm_35 sm_50 sm_60 sm_70 sm_75 compute_75"},
	{"11.4", 11, 4, "11.4.298", "11.6.6.84", "11.6.0.298", "470.57.02", CUDA_11_TARGETS " compute_86"},
	{"11.5", 11, 5, "11.5.50", "11.7.3.1", "11.7.0.31", "495.29.05", CUDA_11_TARGETS " compute_86"},
	{"11.8", 11, 8, "11.8.89", "11.11.3.6", "11.7.5.86", "520.61.05", CUDA_11_TARGETS " sm_90 compute_90"},
	{"12.1", 12, 1, "12.1.105", "12.1.3.1", "12.1.0.106", "530.30.02", CUDA_12_TARGETS " compute_90"},
	{"12.2", 12, 2, "12.2.140", "12.2.5.6", "12.1.2.141", "535.104.05", CUDA_12_TARGETS " compute_90"},
	{"12.4", 12, 4, "12.4.127", "12.4.5.8", "12.3.1.170", "550.54.15", CUDA_12_TARGETS " compute_90"},
	{"12.6", 12, 6, "12.6.77", "12.6.4.1", "12.5.4.2", "560.35.05", CUDA_12_TARGETS " compute_90"},
	{"12.8", 12, 8, "12.8.90", "12.8.4.1", "12.5.8.93", "570.124.06", CUDA_12_TARGETS " sm_100 sm_120 compute_120"},
	{"12.9", 12, 9, "12.9.79", "12.9.1.4", "12.5.10.65", "575.57.08", CUDA_12_TARGETS " sm_100 sm_120 compute_120"},
	{"13.0", 13, 0, "13.0.96", "13.1.0.3", "12.6.3.3", "580.95.05",
	 "sm_75 sm_80 sm_86 sm_90 sm_100 sm_120 compute_120"},
};

const struct cuda_release *cuda_release_named(const char *name)
{
	array_each(release, releases)
		if (string_equal(release->name, name))
			return release;
	test_abort("CUDA %s is not among the tests' releases", name);
}

const char *cudart_soname(const struct cuda_release *release)
{
	if (release->major >= 12)
		return test_printf("libcudart.so.%u", release->major);
	return test_printf("libcudart.so.%s", release->major == 11 ? "11.0" : release->name);
}

const char *math_library_targets(const struct cuda_release *release, enum cpu cpu, enum toolkit_build build)
{
	if (build == FOR_TEGRA)
		return release->major == 10 ? "sm_53 sm_62 sm_72" : "sm_72 sm_87";
	if (cpu != CPU_ARM64)
		return release->targets;
	return release->major >= 13 ? "sm_80 sm_90 sm_100 sm_110 sm_120 compute_120"
				    : "sm_70 sm_80 sm_86 sm_90 compute_90";
}

struct elf_wish cudart_wish(const struct cuda_release *release)
{
	const char *soname = cudart_soname(release);

	return (struct elf_wish){.soname = soname,
				 .needed = GLIBC_NEEDS,
				 .version_definitions = soname,
				 .exports = "cudaMalloc cudaLaunchKernel cudaGetDeviceCount __cudaRegisterFatBinary",
				 .static_runtime = true};
}

static struct elf_wish math_library_wish(const char *name, const struct cuda_release *release, const char *targets)
{
	const char *soname = test_printf("%s.so.%u", name, release->major);

	return (struct elf_wish){.soname = soname,
				 .needed = GLIBC_NEEDS,
				 .runpath = "$ORIGIN",
				 .version_definitions = soname,
				 .modules = module_for(release->name, targets),
				 .static_runtime = true};
}

struct elf_wish cublas_lt_wish(const struct cuda_release *release, const char *targets)
{
	return math_library_wish("libcublasLt", release, targets);
}

struct elf_wish cublas_wish(const struct cuda_release *release, const char *targets)
{
	struct elf_wish wish = math_library_wish("libcublas", release, targets);

	wish.needed = test_printf("libcublasLt.so.%u " GLIBC_NEEDS, release->major);
	wish.exports = "cublasCreate_v2 cublasSgemm_v2";
	return wish;
}

struct elf_wish nvjitlink_wish(const struct cuda_release *release)
{
	const char *soname = test_printf("libnvJitLink.so.%u", release->major);
	auto_text struct text exports = {0};

	for (unsigned minor = 0; minor <= release->minor; minor++)
		text_printf(&exports, "__nvJitLinkComplete_%u_%u@%s ", release->major, minor, soname);
	return (struct elf_wish){.soname = soname,
				 .needed = GLIBC_NEEDS,
				 .version_definitions = soname,
				 .exports = bytes_take(&exports).data};
}

const char *install_cudart(struct recipe *recipe, const char *cuda, enum toolkit_build build)
{
	const struct cuda_release *release = cuda_release_named(cuda);
	const char *arm = build == FOR_TEGRA ? "aarch64" : "sbsa";
	const char *target = test_printf("targets/%s-linux/lib", recipe->cpu == CPU_ARM64 ? arm : "x86_64");
	const char *home = test_printf("/usr/local/cuda-%s", cuda);
	const char *folder = test_printf("%s/%s", home, target);
	const char *package = test_printf("cuda-cudart-%u-%u", release->major, release->minor);
	const char *version = test_printf("%s-1", release->cudart);

	recipe_step(recipe, test_printf("RUN apt-get install -y %s", package));
	install_library_from(recipe, folder, test_printf("libcudart.so.%s", release->cudart), cudart_wish(release));
	recipe_link(recipe, test_printf("%s/lib64", home), target);
	claim_for_dpkg(recipe, package, version);
	recipe_link(recipe, "/usr/local/cuda", "/etc/alternatives/cuda");
	recipe_link(recipe, "/etc/alternatives/cuda", home);
	recipe_text(recipe, "/etc/ld.so.conf.d/000_cuda.conf", test_printf("/usr/local/cuda/%s\n", target));
	claim_for_dpkg(recipe, "cuda-toolkit-config-common", version);
	return folder;
}

void install_cublas(struct recipe *recipe, const char *folder, const char *cuda, enum toolkit_build build)
{
	const struct cuda_release *release = cuda_release_named(cuda);
	const char *targets = math_library_targets(release, recipe->cpu, build);
	const char *package = test_printf("libcublas-%u-%u", release->major, release->minor);

	recipe_step(recipe, test_printf("RUN apt-get install -y %s", package));
	install_library_from(recipe, folder, test_printf("libcublas.so.%s", release->cublas),
			     cublas_wish(release, targets));
	install_library_from(recipe, folder, test_printf("libcublasLt.so.%s", release->cublas),
			     cublas_lt_wish(release, targets));
	claim_for_dpkg(recipe, package, test_printf("%s-1", release->cublas));
}

const char *install_cuda_libraries(struct recipe *recipe, const char *release, enum toolkit_build build)
{
	const char *folder = install_cudart(recipe, release, build);

	install_cublas(recipe, folder, release, build);
	return folder;
}

static void install_cudnn_file(struct recipe *recipe, const char *folder, const char *name,
			       const struct cudnn_build *build, struct elf_wish wish)
{
	wish.soname = test_printf("%s.so.9", name);
	install_library_from(recipe, folder,
			     build->sonames_only ? wish.soname : test_printf("%s.so.%s", name, build->version), wish);
}

struct elf_wish cudnn_shim_wish(void)
{
	return (struct elf_wish){.needed = CXX_NEEDS,
				 .runpath = "$ORIGIN",
				 .exports = "cudnnCreate",
				 .strings = "libcudnn_graph.so libcudnn_ops.so libcudnn_cnn.so libcudnn_adv.so"};
}

void install_cudnn_shim(struct recipe *recipe, const char *folder, const struct cudnn_build *build)
{
	install_cudnn_file(recipe, folder, "libcudnn", build, cudnn_shim_wish());
}

void install_cudnn_parts(struct recipe *recipe, const char *folder, const struct cudnn_build *build)
{
	static const char *const with_kernels[] = {"libcudnn_ops", "libcudnn_cnn", "libcudnn_adv",
						   "libcudnn_engines_precompiled", "libcudnn_engines_runtime_compiled"};
	struct elf_wish part = {
		.needed = CXX_NEEDS, .runpath = "$ORIGIN:$ORIGIN/../../cublas/lib", .static_runtime = true};
	struct elf_wish graph = part;

	graph.strings = "libcudnn_heuristic.so libcudnn_engines_precompiled.so libcudnn_engines_runtime_compiled.so";
	install_cudnn_file(recipe, folder, "libcudnn_graph", build, graph);
	part.needed = "libcudnn_graph.so.9 " CXX_NEEDS;
	install_cudnn_file(recipe, folder, "libcudnn_heuristic", build, part);
	part.modules =
		module_for(build->cuda, build->targets ? build->targets : cuda_release_named(build->cuda)->targets);
	array_each(name, with_kernels)
		install_cudnn_file(recipe, folder, *name, build, part);
}

void install_cudnn_package(struct recipe *recipe, const struct cudnn_build *build)
{
	const char *package = test_printf("libcudnn9-cuda-%u", cuda_release_named(build->cuda)->major);

	recipe_step(recipe, test_printf("RUN apt-get install -y %s", package));
	install_cudnn_shim(recipe, system_library_folder(recipe), build);
	install_cudnn_parts(recipe, system_library_folder(recipe), build);
	claim_for_dpkg(recipe, package, test_printf("%s.70-1", build->version));
}

void install_application_from(struct recipe *recipe, struct elf_wish wish)
{
	wish.cpu = recipe->cpu;
	wish.needed = test_printf("%s " CXX_NEEDS, wish.needed ? wish.needed : "");
	recipe_step(recipe, "COPY --from=build /src/server " APPLICATION);
	recipe_file(recipe, APPLICATION, elf_from_wish(&wish));
	recipe_entrypoint(recipe, APPLICATION);
	recipe_command(recipe, NULL);
}

void install_nvcc_program(struct recipe *recipe, const char *toolkit, const char *targets)
{
	install_application(recipe, .static_runtime = true, .modules = module_for(toolkit, targets));
}

struct recipe *nvcc_program_image(enum cpu cpu, const char *toolkit, const char *targets)
{
	struct recipe *recipe = debian_like(cpu);

	install_nvcc_program(recipe, toolkit, targets);
	return recipe;
}
