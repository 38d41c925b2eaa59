/* The input is one file: ELF, fatbin, cubin, PTX, script, engine or jar. */
#include "fuzz/scan_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct memory_file file = {size && data[0] == 'P' ? "lib/file.jar" : "lib/file.so", {(const char *)data, size}};

	scan_recognises(data, size);
	require_stable_scan(&file, 1);
	return 0;
}
