#include "support/fake_machine.h"

#include <unistd.h>

#include "support/scratch.h"

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

const struct run *run_on_machine(const struct fake_machine *machine, const char *const *arguments)
{
	const char *build = getenv("CUDAFIT_BUILD"), *folder = scratch_folder();
	struct bytes library =
		machine->no_driver
			? bytes_of("")
			: bytes_read(test_printf("%s/tests/fake-driver/libfake.so", build ? build : "build"));
	const char *real = scratch_write(folder, machine->library ? machine->library : "lib/libcuda.so.1.1", library);

	scratch_write(folder, "libnvidia-ml.so.1", library);
	if (symlink(real, test_printf("%s/libcuda.so.1", folder)) != 0)
		test_abort("cannot link to %s", real);
	return cudafit_with(
		arguments,
		.environment = STRINGS(test_printf("LD_LIBRARY_PATH=%s", folder),
				       test_printf("CUDAFIT_HOST_ROOT=%s", machine->root ? machine->root : folder),
				       test_printf("FAKE_GPUS=%s", or_empty(machine->gpus)),
				       test_printf("FAKE_DRIVER=%s", or_empty(machine->driver)),
				       test_printf("FAKE_CUDA=%s", or_empty(machine->cuda)),
				       test_printf("FAKE_INIT=%s", or_empty(machine->init)),
				       test_printf("FAKE_ANSWERS=%s", or_empty(machine->answers)), machine->variable));
}
