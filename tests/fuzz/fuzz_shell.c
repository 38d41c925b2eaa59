/* The environment scripts of a SIF. */
#include <string.h>

#include "base/shell.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	auto_arena struct arena *arena = arena_new();
	struct shell shell = {.arena = arena};

	shell_apply(&shell, arena_bytes(arena, data, size));
	struct strings environment = shell_environment(&shell);

	vec_each(variable, &environment)
		fuzz_require(strchr(*variable, '=') && **variable != '=');
	return 0;
}
