/* The input is a saved inventory. */
#include "fuzz/scan_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct error error;
	struct inventory *inventory = inventory_parse((const char *)data, size, &error);

	if (inventory)
		require_round_trip(inventory);
	inventory_free(inventory);
	return 0;
}
