#include "support/wheels.h"

#include "support/modules.h"
#include "support/packages.h"

const struct torch_build torch_cu118 = {"2.5.1+cu118", "11.8", "sm_37 sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90",
					"9.1.0"};
const struct torch_build torch_cu124 = {"2.5.1", "12.4", "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90", "9.1.0"};
const struct torch_build torch_cu128 = {"2.8.0", "12.8", "sm_70 sm_75 sm_80 sm_86 sm_90 sm_100 sm_120", "9.10.2"};
const struct torch_build torch_cu130 = {"2.11.0", "13.0", "sm_75 sm_80 sm_86 sm_90 sm_100 sm_120 compute_120",
					"9.19.0"};

struct recipe *python_image(void)
{
	struct recipe *recipe = debian_like(CPU_AMD64);

	install_python(recipe);
	recipe_command(recipe, "python3");
	return recipe;
}

const char *begin_wheel(struct recipe *recipe, const char *folder)
{
	recipe_step(recipe, test_printf("RUN pip install %s", folder));
	recipe_text(recipe, test_printf(SITE_PACKAGES "/%s/__init__.py", folder), "");
	return test_printf(SITE_PACKAGES "/%s", folder);
}

/* CUDA 13 put the toolkit's wheels in one folder, and took the major out of their names. */
static void add_toolkit_file(struct recipe *recipe, const struct cuda_release *release, const char *part,
			     struct elf_wish wish)
{
	install_library_from(recipe, test_printf(SITE_PACKAGES "/nvidia/%s/lib", release->major >= 13 ? "cu13" : part),
			     wish.soname, wish);
}

static void claim_toolkit_wheel(struct recipe *recipe, const struct cuda_release *release, const char *part,
				const char *version)
{
	const char *suffix = release->major >= 13 ? "" : test_printf("-cu%u", release->major);

	claim_for_wheel(recipe, SITE_PACKAGES, test_printf("nvidia-%s%s", part, suffix), version);
}

void install_nvjitlink_wheel(struct recipe *recipe, const char *cuda)
{
	const struct cuda_release *release = cuda_release_named(cuda);

	recipe_step(recipe, test_printf("RUN pip install nvidia-nvjitlink==%s", release->cudart));
	add_toolkit_file(recipe, release, "nvjitlink", nvjitlink_wish(release));
	claim_toolkit_wheel(recipe, release, "nvjitlink", release->cudart);
}

static struct elf_wish cusparse_wish(const struct cuda_release *release)
{
	const char *nvjitlink = test_printf("libnvJitLink.so.%u", release->major);
	struct elf_wish wish = {.soname = "libcusparse.so.11",
				.needed = GLIBC_NEEDS,
				.runpath = "$ORIGIN:$ORIGIN/../../nvjitlink/lib",
				.modules = module_for(release->name, release->targets),
				.static_runtime = true};

	if (release->major >= 12) {
		wish.soname = "libcusparse.so.12";
		wish.needed = test_printf("%s " GLIBC_NEEDS, nvjitlink);
		wish.version_needs = test_printf("%s:%s", nvjitlink, nvjitlink);
		wish.imports = test_printf("__nvJitLinkComplete_%u_%u@%s", release->major, release->minor, nvjitlink);
	}
	return wish;
}

void install_cuda_wheels(struct recipe *recipe, const char *cuda)
{
	const struct cuda_release *release = cuda_release_named(cuda);

	recipe_step(recipe, "RUN pip install -r cuda-requirements.txt");
	add_toolkit_file(recipe, release, "cuda_runtime", cudart_wish(release));
	claim_toolkit_wheel(recipe, release, "cuda-runtime", release->cudart);
	add_toolkit_file(recipe, release, "cublas", cublas_wish(release, release->targets));
	add_toolkit_file(recipe, release, "cublas", cublas_lt_wish(release, release->targets));
	claim_toolkit_wheel(recipe, release, "cublas", release->cublas);
	add_toolkit_file(recipe, release, "cusparse", cusparse_wish(release));
	claim_toolkit_wheel(recipe, release, "cusparse", release->cusparse);
	if (release->major >= 12)
		install_nvjitlink_wheel(recipe, cuda);
}

void install_cudnn_wheel(struct recipe *recipe, const char *version, const char *release)
{
	struct cudnn_build build = {version, release, .sonames_only = true};
	const char *name = test_printf("nvidia-cudnn-cu%u", cuda_release_named(release)->major);

	recipe_step(recipe, test_printf("RUN pip install %s", name));
	install_cudnn_shim(recipe, SITE_PACKAGES "/nvidia/cudnn/lib", &build);
	install_cudnn_parts(recipe, SITE_PACKAGES "/nvidia/cudnn/lib", &build);
	claim_for_wheel(recipe, SITE_PACKAGES, name, test_printf("%s.70", version));
}

static void add_torch_library(struct recipe *recipe, const struct torch_build *build, const char *name,
			      const char *needed, struct bytes modules)
{
	static const char wheels[] = "$ORIGIN/../../nvidia/cublas/lib:$ORIGIN/../../nvidia/cuda_runtime/lib:"
				     "$ORIGIN/../../nvidia/cudnn/lib:$ORIGIN/../../nvidia/cusparse/lib:"
				     "$ORIGIN/../../nvidia/cufile/lib:$ORIGIN/../../nvidia/cu13/lib:$ORIGIN";

	install_library(recipe, SITE_PACKAGES "/torch/lib", name, .soname = name,
			.needed = test_printf("%s " CXX_NEEDS, needed),
			.rpath = build->cuda && !build->system_cuda ? wheels : "$ORIGIN", .modules = modules);
}

static void add_torch_cuda(struct recipe *recipe, const struct torch_build *build)
{
	const struct cuda_release *release = cuda_release_named(build->cuda);
	const char *nvidia =
		test_printf("%s libcublas.so.%u libcublasLt.so.%u %s %s %s", cudart_soname(release), release->major,
			    release->major, build->system_cuda ? "" : cusparse_wish(release).soname,
			    build->cudnn ? "libcudnn.so.9" : "", build->also_needs ? build->also_needs : "");

	add_torch_library(recipe, build, "libtorch_global_deps.so", nvidia, (struct bytes){0});
	add_torch_library(recipe, build, "libc10_cuda.so", test_printf("libc10.so %s", cudart_soname(release)),
			  (struct bytes){0});
	add_torch_library(recipe, build, "libtorch_cuda.so", test_printf("libc10_cuda.so libtorch_cpu.so %s", nvidia),
			  module_for(build->cuda, build->targets));
}

void install_torch(struct recipe *recipe, const struct torch_build *build)
{
	if (build->cuda && !build->system_cuda)
		install_cuda_wheels(recipe, build->cuda);
	if (build->cudnn)
		install_cudnn_wheel(recipe, build->cudnn, build->cuda);
	const char *torch = begin_wheel(recipe, "torch");

	recipe_text(recipe, test_printf("%s/version.py", torch),
		    test_printf("__version__ = '%s'\ndebug = False\ncuda: Optional[str] = %s\n", build->version,
				build->cuda ? test_printf("'%s'", build->cuda) : "None"));
	install_library(recipe, torch, "_C" EXTENSION, .needed = "libtorch_python.so libc.so.6",
			.rpath = "$ORIGIN/lib");
	add_torch_library(recipe, build, "libc10.so", "", (struct bytes){0});
	add_torch_library(recipe, build, "libtorch_cpu.so", "libc10.so", (struct bytes){0});
	add_torch_library(recipe, build, "libtorch.so",
			  build->cuda ? "libtorch_cpu.so libtorch_cuda.so" : "libtorch_cpu.so", (struct bytes){0});
	add_torch_library(recipe, build, "libtorch_python.so", "libtorch.so", (struct bytes){0});
	if (build->cuda)
		add_torch_cuda(recipe, build);
	claim_for_wheel(recipe, SITE_PACKAGES, "torch", build->version);
}

struct recipe *torch_image(const struct torch_build *build)
{
	struct recipe *recipe = python_image();

	install_torch(recipe, build);
	return recipe;
}

void install_torch_extension(struct recipe *recipe, const char *folder, const char *name, const char *cuda,
			     const char *targets)
{
	install_library(recipe, folder, name, .modules = module_for(cuda, targets),
			.needed = test_printf(TORCH_NEEDS " libcudart.so.%.2s " CXX_NEEDS, cuda));
}

void install_onnxruntime(struct recipe *recipe, const char *version, const char *cuda)
{
	const struct cuda_release *release = cuda_release_named(cuda);
	const char *capi = test_printf("%s/capi", begin_wheel(recipe, "onnxruntime"));
	const char *needed = test_printf("libcublasLt.so.%u libcublas.so.%u %s " CXX_NEEDS, release->major,
					 release->major, cudart_soname(release));

	install_library(recipe, capi, "onnxruntime_pybind11_state" EXTENSION, .needed = CXX_NEEDS, .runpath = "$ORIGIN",
			.strings = "libonnxruntime_providers_cuda.so libonnxruntime_providers_tensorrt.so");
	install_library(recipe, capi, "libonnxruntime_providers_shared.so",
			.soname = "libonnxruntime_providers_shared.so", .needed = CXX_NEEDS);
	install_library(recipe, capi, "libonnxruntime_providers_cuda.so", .soname = "libonnxruntime_providers_cuda.so",
			.needed = needed, .modules = module_for(cuda, "sm_60 sm_70 sm_75 sm_80 compute_80"));
	install_library(
		recipe, capi, "libonnxruntime_providers_tensorrt.so", .soname = "libonnxruntime_providers_tensorrt.so",
		.needed = test_printf("libnvinfer.so.10 libnvinfer_plugin.so.10 libnvonnxparser.so.10 %s", needed));
	claim_for_wheel(recipe, SITE_PACKAGES, "onnxruntime-gpu", version);
}
