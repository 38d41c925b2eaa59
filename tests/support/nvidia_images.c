#include "support/nvidia_images.h"

#include "base/version.h"
#include "support/drivers.h"
#include "support/packages.h"

#define NVIDIA_ENTRYPOINT "/opt/nvidia/nvidia_entrypoint.sh"
#define MOUNTED_DRIVER "/usr/local/nvidia/lib:/usr/local/nvidia/lib64"
#define BRANDS_WITH_GEFORCE "tesla unknown nvidia nvidiartx geforce geforcertx quadro quadrortx titan titanrtx"
#define BRANDS_WITHOUT_GEFORCE "unknown grid tesla nvidia quadro quadrortx nvidiartx vapps vpc vcs vws cloudgaming"

static const struct published_config {
	const char *release, *version, *branches, *brands, *library_path;
} configs[] = {
	{"11.8", "11.8.0", "470", BRANDS_WITH_GEFORCE, MOUNTED_DRIVER},
	{"12.4", "12.4.1", "470 525 535", BRANDS_WITH_GEFORCE, MOUNTED_DRIVER},
	{"12.8", "12.8.1", "470 535 550 560 565", BRANDS_WITHOUT_GEFORCE, "/usr/local/cuda/lib64"},
	{"13.0", "13.0.2", "535 550 565 570 575", BRANDS_WITHOUT_GEFORCE, MOUNTED_DRIVER ":/usr/local/cuda/lib64"},
};

static const char *requirement_of(const struct published_config *config)
{
	struct strings branches = test_words(config->branches);
	struct strings brands = test_words(config->brands);
	auto_text struct text requirement = {0};

	text_printf(&requirement, "NVIDIA_REQUIRE_CUDA=cuda>=%s", config->release);
	vec_each(branch, &branches)
		vec_each(brand, &brands)
			text_printf(&requirement, " brand=%s,driver>=%s,driver<%u", *brand, *branch,
				    version_prefix(*branch).field[0] + 1);
	return bytes_take(&requirement).data;
}

static void prepend_to_path(struct recipe *recipe, const char *folders)
{
	recipe_env(recipe, test_printf("PATH=%s:%s", folders, strings_variable(&recipe->environment, "PATH")));
}

static void configure(struct recipe *recipe, const char *release)
{
	array_each(config, configs) {
		if (!string_equal(config->release, release))
			continue;
		prepend_to_path(recipe, "/usr/local/nvidia/bin:/usr/local/cuda/bin");
		recipe_env(recipe, recipe->cpu == CPU_ARM64 ? "NVARCH=sbsa" : "NVARCH=x86_64");
		recipe_env(recipe, requirement_of(config));
		recipe_env(recipe, test_printf("CUDA_VERSION=%s", config->version));
		recipe_env(recipe, test_printf("LD_LIBRARY_PATH=%s", config->library_path));
		recipe_env(recipe, "NVIDIA_VISIBLE_DEVICES=all");
		recipe_env(recipe, "NVIDIA_DRIVER_CAPABILITIES=compute,utility");
		recipe_text(recipe, "/etc/ld.so.conf.d/nvidia.conf",
			    version_compare(version_prefix(release), version_of(12, 8)) >= 0
				    ? "/usr/local/cuda/lib64\n"
				    : "/usr/local/nvidia/lib\n/usr/local/nvidia/lib64\n");
		return;
	}
	test_abort("nvidia/cuda:%s is not among the tests' configs", release);
}

static void install_entrypoint(struct recipe *recipe)
{
	recipe_step(recipe, "COPY nvidia_entrypoint.sh /opt/nvidia/");
	recipe_text(recipe, NVIDIA_ENTRYPOINT,
		    "#!/bin/bash\nfor part in /opt/nvidia/entrypoint.d/*.sh; do source \"$part\"; done\nexec \"$@\"\n");
	recipe_entrypoint(recipe, NVIDIA_ENTRYPOINT);
	recipe_command(recipe, NULL);
}

struct recipe *nvidia_cuda_base(enum cpu cpu, const char *release)
{
	struct recipe *recipe = debian_like(cpu);

	install_cudart(recipe, release, FOR_SERVERS);
	configure(recipe, release);
	return recipe;
}

struct recipe *nvidia_cuda_runtime(enum cpu cpu, const char *release)
{
	struct recipe *recipe = debian_like(cpu);

	install_cuda_libraries(recipe, release, FOR_SERVERS);
	configure(recipe, release);
	install_entrypoint(recipe);
	return recipe;
}

const char *install_compat_package(struct recipe *recipe, const char *cuda)
{
	const struct cuda_release *release = cuda_release_named(cuda);
	const char *package = test_printf("cuda-compat-%u-%u", release->major, release->minor);
	const char *folder = test_printf("/usr/local/cuda-%s/compat", cuda);

	recipe_step(recipe, test_printf("RUN apt-get install -y %s", package));
	install_compat_driver(recipe, folder, release->driver);
	claim_for_dpkg(recipe, package, test_printf("%s-0ubuntu1", release->driver));
	return folder;
}

void install_ngc_start_up(struct recipe *recipe)
{
	static const char *const variables[] = {
		"NVIDIA_VISIBLE_DEVICES=all",
		"NVIDIA_DRIVER_CAPABILITIES=compute,utility,video",
		"NVIDIA_REQUIRE_CUDA=cuda>=9.0",
		"NVIDIA_PRODUCT_NAME=PyTorch",
		"CUDA_VERSION=11.5.0.029",
		"CUDA_DRIVER_VERSION=495.29.05",
		"CUDA_CACHE_DISABLE=1",
		"_CUDA_COMPAT_PATH=/usr/local/cuda/compat",
		"ENV=/etc/shinit_v2",
		"BASH_ENV=/etc/bash.bashrc",
	};

	array_each(variable, variables)
		recipe_env(recipe, *variable);
	recipe_env(recipe, "LD_LIBRARY_PATH=" SITE_PACKAGES "/torch/lib:/usr/local/cuda/compat/lib:" MOUNTED_DRIVER);
	recipe_step(recipe, "RUN /nvidia/build-scripts/installCUDA.sh");
	install_compat_driver(recipe, "/usr/local/cuda-11.5/compat/lib.real", "495.29.05");
	install_program(recipe, "/usr/local/bin/cudaCheck", .needed = GLIBC_NEEDS, .strings = "libcuda.so.1");
	recipe_text(recipe, "/etc/bash.bashrc", "source /etc/shinit_v2\n");
	recipe_text(recipe, "/etc/shinit_v2",
		    "LD_LIBRARY_PATH=$_CUDA_COMPAT_PATH/lib.real cudaCheck && ln -s lib.real $_CUDA_COMPAT_PATH/lib\n");
	install_entrypoint(recipe);
}

struct recipe *l4t_base(const char *release)
{
	struct recipe *recipe = debian_like(CPU_ARM64);
	struct version l4t = version_prefix(release);

	recipe_step(recipe, "RUN /tmp/install-l4t");
	recipe_env(recipe, "NVIDIA_VISIBLE_DEVICES=all");
	recipe_env(recipe, "NVIDIA_DRIVER_CAPABILITIES=all");
	recipe_text(recipe, "/etc/ld.so.conf.d/nvidia-tegra.conf",
		    "/usr/lib/aarch64-linux-gnu/tegra\n/usr/lib/aarch64-linux-gnu/tegra-egl\n");
	if (l4t.field[0] > 32) {
		recipe_text(
			recipe, "/etc/nv_tegra_release",
			test_printf("# R%u (release), REVISION: %u.%u, GCID: 12345678, BOARD: generic, EABI: aarch64\n",
				    l4t.field[0], l4t.field[1], l4t.field[2]));
		return recipe;
	}
	prepend_to_path(recipe, "/usr/local/cuda-10.2/bin:/usr/local/cuda/bin");
	recipe_env(recipe, "LD_LIBRARY_PATH=/usr/local/cuda-10.2/targets/aarch64-linux/lib:");
	recipe_text(recipe, "/etc/ld.so.conf.d/nvidia.conf", "/usr/local/cuda-10.0/targets/aarch64-linux/lib\n");
	recipe_link(recipe, "/usr/local/cuda", "cuda-10.2");
	recipe_link(recipe, "/usr/local/cuda-10.2/lib64", "targets/aarch64-linux/lib");
	install_stub_driver(recipe, "/usr/local/cuda-10.2/targets/aarch64-linux/lib/stubs");
	return recipe;
}
