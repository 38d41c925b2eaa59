/*
 * The calls of libcuda and NVML that cudafit makes, answered from the environment:
 *
 *	FAKE_GPUS     "name:sm:brand" for each GPU, with ";" between
 *	FAKE_DRIVER   the driver's number; without it NVML does not start
 *	FAKE_CUDA     as cuDriverGetVersion() gives it: 12040
 *	FAKE_INIT     cuInit()'s answer
 *	FAKE_ANSWERS  a file of lines "ANSWER PATH": what cuModuleLoadData() says to the bytes of that file
 *
 * An answer is an error number, "crash" or "exit". NVML lists the GPUs in the opposite order, as the real one may.
 */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum {
	INVALID_VALUE = 1,
	NOT_INITIALIZED = 3,
	INVALID_IMAGE = 200,
	INVALID_CONTEXT = 201,
	CONTAINED = 226,
	ILLEGAL_ADDRESS = 700,
};

static struct gpu {
	char name[96];
	int sm, brand;
} gpus[16];
static int gpu_count, lasting_error;
static void *current_context;

static const char *setting(const char *name)
{
	const char *value = getenv(name);

	return value ? value : "";
}

static int answer(const char *word)
{
	if (strncmp(word, "crash", 5) == 0) {
		signal(SIGSEGV, SIG_DFL);
		raise(SIGSEGV);
	}
	if (strncmp(word, "exit", 4) == 0)
		_exit(0);
	return (int)strtol(word, NULL, 10);
}

static void read_gpus(void)
{
	const char *rest = setting("FAKE_GPUS");

	for (gpu_count = 0; *rest && gpu_count < 16; gpu_count++) {
		struct gpu *gpu = &gpus[gpu_count];
		int length = (int)strcspn(rest, ":");
		char *end;

		snprintf(gpu->name, sizeof(gpu->name), "%.*s", length, rest);
		gpu->sm = (int)strtol(rest + length + 1, &end, 10);
		gpu->brand = (int)strtol(end + 1, &end, 10);
		rest = end + (*end == ';');
	}
}

int cuInit(unsigned flags)
{
	read_gpus();
	return flags ? INVALID_VALUE : answer(setting("FAKE_INIT"));
}

int cuDriverGetVersion(int *version)
{
	*version = answer(setting("FAKE_CUDA"));
	return 0;
}

int cuDeviceGetCount(int *count)
{
	*count = gpu_count;
	return 0;
}

int cuDeviceGet(int *device, int ordinal)
{
	*device = ordinal;
	return ordinal < gpu_count ? 0 : NOT_INITIALIZED;
}

int cuDeviceGetName(char *name, int size, int device)
{
	snprintf(name, (size_t)size, "%s", gpus[device].name);
	return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
	*value = attribute == 75 ? gpus[device].sm / 10 : gpus[device].sm % 10;
	return attribute == 75 || attribute == 76 ? 0 : INVALID_VALUE;
}

int cuDeviceGetPCIBusId(char *id, int size, int device)
{
	snprintf(id, (size_t)size, "0000:%02d:00.0", device);
	return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
	*context = &gpus[device];
	return 0;
}

int cuCtxSetCurrent(void *context)
{
	current_context = context;
	return 0;
}

/* Stops at the first difference, since the image comes with no size. */
static bool starts_with_file(const unsigned char *image, const char *path)
{
	FILE *file = fopen(path, "rb");
	int byte = 0;

	if (!file)
		return false;
	while ((byte = getc(file)) != EOF && byte == *image)
		image++;
	fclose(file);
	return byte == EOF;
}

int cuModuleLoadData(void **module, const void *image)
{
	int result = INVALID_IMAGE;
	char line[4200];

	if (!current_context || lasting_error)
		return lasting_error ? lasting_error : INVALID_CONTEXT;
	FILE *answers = fopen(setting("FAKE_ANSWERS"), "r");

	if (!answers)
		return INVALID_VALUE;
	while (fgets(line, sizeof(line), answers)) {
		line[strcspn(line, "\n")] = '\0';
		if (starts_with_file(image, line + strcspn(line, " ") + 1)) {
			result = answer(line);
			break;
		}
	}
	fclose(answers);
	lasting_error = result == CONTAINED || result == ILLEGAL_ADDRESS ? result : 0;
	*module = current_context;
	return result;
}

int cuModuleUnload(void *module)
{
	return module ? 0 : INVALID_VALUE;
}

int nvmlInit_v2(void)
{
	read_gpus();
	return *setting("FAKE_DRIVER") ? 0 : 9;
}

int nvmlShutdown(void)
{
	return 0;
}

int nvmlSystemGetDriverVersion(char *version, unsigned size)
{
	snprintf(version, size, "%s", setting("FAKE_DRIVER"));
	return 0;
}

int nvmlDeviceGetCount_v2(unsigned *count)
{
	*count = (unsigned)gpu_count;
	return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, struct gpu **device)
{
	*device = &gpus[gpu_count - 1 - (int)index];
	return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *id, struct gpu **device)
{
	*device = &gpus[answer(id + strlen("0000:"))];
	return 0;
}

int nvmlDeviceGetName(const struct gpu *device, char *name, unsigned size)
{
	snprintf(name, size, "%s", device->name);
	return 0;
}

int nvmlDeviceGetBrand(const struct gpu *device, int *brand)
{
	*brand = device->brand;
	return 0;
}

int nvmlDeviceGetCudaComputeCapability(const struct gpu *device, int *major, int *minor)
{
	*major = device->sm / 10;
	*minor = device->sm % 10;
	return 0;
}
