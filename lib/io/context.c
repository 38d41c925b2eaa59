#include "io/context.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/text.h"

#define STOPPED "the read was called off"

void watch_reset(struct watch *watch, uint64_t total)
{
	watch->stored = 0;
	watch->expanded = 0;
	watch->entries = 0;
	watch->total = total;
	watch->stopped = false;
}

bool watch_running(const struct watch *watch, struct error *error)
{
	return !watch->stopped || error_set(error, ERROR_IO, STOPPED);
}

bool watch_caused(const struct error *error)
{
	return string_ends(error->message, STOPPED);
}

static bool check_budget(const struct watch *watch, uint64_t expanded, uint64_t stored, struct error *error)
{
	return expanded <= watch->allowance || (expanded - watch->allowance) / LIMIT_EXPANSION_RATIO <= stored ||
	       error_set(error, ERROR_LIMIT,
			 "%" PRIu64 " KiB unpack to %" PRIu64 " MiB or more, like a decompression bomb; "
			 "if the image is sound, raise CUDAFIT_MAX_UNPACKED_MIB",
			 stored >> 10, expanded >> 20);
}

bool watch_expand(struct watch *watch, uint64_t size, struct error *error)
{
	uint64_t expanded = atomic_fetch_add(&watch->expanded, size) + size, stored = watch->stored;

	/* Entries of a zip or SquashFS can share their bytes, and reading those again earns nothing. */
	if (watch->total && stored > watch->total)
		stored = watch->total;
	return check_budget(watch, expanded, stored, error) && watch_running(watch, error);
}

bool watch_foresee(const struct watch *watch, uint64_t size, uint64_t packed, struct error *error)
{
	if (watch->total)
		return check_budget(watch, size, watch->total, error);
	return !packed || check_budget(watch, size, watch->stored + packed, error);
}

bool watch_count_entry(struct watch *watch, struct error *error)
{
	return ++watch->entries <= LIMIT_IMAGE_ENTRIES ||
	       error_set(error, ERROR_LIMIT, "the layers have more than the limit of %d entries", LIMIT_IMAGE_ENTRIES);
}
