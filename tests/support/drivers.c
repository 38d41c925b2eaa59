#include "support/drivers.h"

#include "support/toolkit.h"

#define DRIVER_API "cuInit cuDriverGetVersion cuModuleLoadData cuLaunchKernel cuGetProcAddress"

/* A real driver is tens of times larger still, which would only slow the tests. */
enum {
	STUB_CODE_SIZE = 100 << 10,
	DRIVER_CODE_SIZE = 2 << 20,
};

static const char *note_for(const char *version)
{
	/* The branches of 575 are those in the real file; the others are from NVIDIA's compatibility guide. */
	static const struct {
		const char *branch, *cuda, *hosts;
	} notes[] = {
		{"575.", "12.9", "535,550,560,565,570,575"},
		{"580.", "13.0", "535,550,570,575,580"},
		{"595.", "13.2", "535,570,580,590,595"},
	};

	array_each(note, notes)
		if (string_starts(version, note->branch))
			return test_printf("{\"format\":1,\"CUDA version\":\"%s\",\"driver\":[%s],"
					   "\"device\":[1,2,7,8,9,10,11,12,13,14]}",
					   note->cuda, note->hosts);
	return NULL;
}

static void install_libcuda(struct recipe *recipe, const char *folder, const char *version, const char *needed,
			    const char *note)
{
	install_library(recipe, folder, test_printf("libcuda.so.%s", version), .soname = "libcuda.so.1",
			.needed = needed, .exports = DRIVER_API, .strings = "libnvidia-ptxjitcompiler.so.1",
			.compat_note = note, .code_size = DRIVER_CODE_SIZE);
	recipe_link(recipe, test_printf("%s/libcuda.so", folder), "libcuda.so.1");
}

static void install_driver_part(struct recipe *recipe, const char *folder, const char *name, const char *version)
{
	install_library(recipe, folder, test_printf("%s.so.%s", name, version), .soname = test_printf("%s.so.1", name),
			.needed = GLIBC_NEEDS);
}

void install_compat_driver(struct recipe *recipe, const char *folder, const char *version)
{
	install_libcuda(recipe, folder, version, GLIBC_NEEDS, note_for(version));
	install_driver_part(recipe, folder, "libnvidia-ptxjitcompiler", version);
}

void install_host_driver(struct recipe *recipe, const char *folder, const char *version)
{
	install_libcuda(recipe, folder, version, GLIBC_NEEDS, NULL);
	install_driver_part(recipe, folder, "libnvidia-ptxjitcompiler", version);
	install_driver_part(recipe, folder, "libnvidia-ml", version);
}

void install_tegra_compat_driver(struct recipe *recipe, const char *folder)
{
	install_libcuda(recipe, folder, "1.1", "libnvrm_gpu.so libnvrm_mem.so " GLIBC_NEEDS, NULL);
	install_library(recipe, folder, "libnvidia-ptxjitcompiler.so.1", .soname = "libnvidia-ptxjitcompiler.so.1",
			.needed = GLIBC_NEEDS);
}

void install_stub_driver(struct recipe *recipe, const char *folder)
{
	recipe_file(recipe, test_printf("%s/libcuda.so", folder),
		    elf_library(.cpu = recipe->cpu, .soname = "libcuda.so.1", .exports = DRIVER_API,
				.code_size = STUB_CODE_SIZE));
}
