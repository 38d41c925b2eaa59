#include "support/examples.h"

#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/packages.h"
#include "support/wheels.h"

struct recipe *healthy_example(void)
{
	struct recipe *image = nvidia_cuda_runtime(CPU_AMD64, "12.4");

	install_application(image, .needed = "libcublas.so.12 libcudart.so.12",
			    .modules = module_for("12.4", "sm_75 sm_80 sm_90 compute_90"));
	return image;
}

struct recipe *default_target_example(void)
{
	struct recipe *image = python_image();

	install_cuda_libraries(image, "11.5", FOR_SERVERS);
	install_torch(image, &(struct torch_build){"1.11.0a0+b6df043", "11.5",
						   "sm_52 sm_60 sm_61 sm_70 sm_75 sm_80 sm_86 compute_86",
						   .system_cuda = true});
	recipe_step(image, "RUN make -C cuda");
	recipe_file(image, ESTIMATOR,
		    elf_library(.needed = CXX_NEEDS, .static_runtime = true,
				.modules = module_for("11.5", "sm_52 compute_52")));
	return image;
}

struct recipe *slim_python_example(void)
{
	struct recipe *image = torch_image(&torch_cu124);

	install_library(image, begin_wheel(image, "cv2"), "cv2.abi3.so", .needed = "libGL.so.1 libc.so.6");
	recipe_text(image, SITE_PACKAGES "/cv2/__init__.py", "from .cv2 import *\n");
	claim_for_wheel(image, SITE_PACKAGES, "opencv-python", "4.10.0.84");
	image->layers.items[image->layers.count - 1].created_by = "RUN pip install opencv-python";
	recipe_step(image, "COPY detect.py /app/");
	recipe_text(image, "/app/detect.py", "import torch\nimport cv2\n");
	recipe_command(image, "python3 /app/detect.py");
	return image;
}

struct recipe *ngc_example(void)
{
	struct recipe *image = python_image();

	install_cuda_libraries(image, "11.5", FOR_SERVERS);
	install_torch(image, &(struct torch_build){"1.11.0a0+b6df043", "11.5",
						   "sm_52 sm_60 sm_61 sm_70 sm_75 sm_80 sm_86 compute_86",
						   .system_cuda = true});
	install_ngc_start_up(image);
	recipe_env(image, "TORCH_CUDA_ARCH_LIST=5.2 6.0 6.1 7.0 7.5 8.0 8.6+PTX");
	return image;
}

struct recipe *older_jetson_example(void)
{
	struct recipe *image = nvcc_program_image(CPU_ARM64, "9.0", "sm_62");

	recipe_env(image, "NVIDIA_VISIBLE_DEVICES=all");
	return image;
}

static void copy_library(struct recipe *image, const char *folder, const char *name, struct elf_wish wish)
{
	if (!wish.needed) {
		wish.needed = "libcublas.so.11 libcublasLt.so.11 " CXX_NEEDS;
		wish.static_runtime = true;
		wish.modules = module_for("11.8", "sm_70 sm_80 sm_86 sm_90 compute_90");
	}
	install_library_from(image, folder, name, wish);
}

struct recipe *arm_server_example(void)
{
	static const char cuda[] = "/usr/local/cuda/targets/sbsa-linux/lib";
	static const char quantum[] = "/opt/cuquantum/lib";
	const struct cuda_release *release = cuda_release_named("11.8");
	const char *targets = math_library_targets(release, CPU_ARM64, FOR_SERVERS);
	struct recipe *image = debian_like(CPU_ARM64);

	recipe_step(image, "COPY --from=nvidia/cuda:11.8.0-runtime-ubuntu20.04 /usr/local/cuda-11.8 /usr/local/cuda");
	copy_library(image, cuda, "libcudart.so.11.8.89", cudart_wish(release));
	copy_library(image, cuda, "libcublas.so.11.11.3.6", cublas_wish(release, targets));
	copy_library(image, cuda, "libcublasLt.so.11.11.3.6", cublas_lt_wish(release, targets));
	recipe_link(image, "/usr/local/cuda/lib64", "targets/sbsa-linux/lib");
	recipe_step(image, "COPY --from=build /opt/cuquantum /opt/cuquantum");
	copy_library(image, quantum, "libcustatevec.so.1.1.0", (struct elf_wish){.soname = "libcustatevec.so.1"});
	copy_library(image, quantum, "libcutensor.so.1.6.1", (struct elf_wish){.soname = "libcutensor.so.1"});
	recipe_step(image, "COPY --from=build /samples/deviceQuery /usr/local/bin/");
	install_program(image, "/usr/local/bin/deviceQuery", .needed = CXX_NEEDS, .static_runtime = true,
			.modules = kernelless_module_for("11.8", targets));
	recipe_env(image, "LD_LIBRARY_PATH=/usr/local/cuda/lib64:/opt/cuquantum/lib");
	recipe_env(image, "NVIDIA_VISIBLE_DEVICES=all");
	recipe_command(image, "deviceQuery");
	return image;
}
