#include "stream/watch.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/text.h"

#define STOPPED "the read was called off"

void watch_reset(struct watch *watch, uint64_t allowance)
{
	watch->stored = 0;
	watch->expanded = 0;
	watch->allowance = allowance;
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

bool watch_expand(struct watch *watch, uint64_t size, struct error *error)
{
	uint64_t expanded = atomic_fetch_add(&watch->expanded, size) + size, stored = watch->stored;

	if (expanded > watch->allowance && (expanded - watch->allowance) / LIMIT_EXPANSION_RATIO > stored)
		return error_set(error, ERROR_LIMIT,
				 "%" PRIu64 " KiB unpack to more than %" PRIu64 " MiB, like a decompression bomb; "
				 "if the image is sound, raise CUDAFIT_MAX_UNPACKED_MIB",
				 stored >> 10, expanded >> 20);
	return watch_running(watch, error);
}
