/* The input is one file: ELF, fatbin, cubin, PTX, script or engine. */
#include "fuzz/scan_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct memory_file file = {"lib/file.so", {(const char *)data, size}};

	scan_recognises(data, size);
	require_stable_scan(&file, 1);
	return 0;
}
