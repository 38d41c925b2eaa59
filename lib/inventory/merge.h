/* Applies layers' records in order: whiteouts, links, replaced files, package ownership. */
#pragma once

#include "inventory/inventory.h"
#include "scan/scan.h"

/*
 * `records` run bottom to top; one may appear twice, and there may be none. `image` is copied, but the inventory points
 * into the records, which must outlive it.
 */
struct inventory *inventory_merge(const struct image *image, const struct record *const *records, size_t count,
				  struct error *error);
