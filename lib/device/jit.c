#include "device/jit.h"

#include "base/text.h"

/* The PTX form of each variable wins over the wider one. */
static bool is_set(const struct strings *environment, const char *name, const char *wider_name)
{
	const char *value = strings_variable(environment, name);

	return string_equal(value ? value : strings_variable(environment, wider_name), "1");
}

bool jit_is_forced(const struct strings *environment)
{
	return is_set(environment, "CUDA_FORCE_PTX_JIT", "CUDA_FORCE_JIT");
}

bool jit_is_disabled(const struct strings *environment)
{
	return is_set(environment, "CUDA_DISABLE_PTX_JIT", "CUDA_DISABLE_JIT");
}
