/* Packages, from the metadata that the final tree holds. */
#pragma once

#include "inventory/inventory.h"
#include "inventory/tree_limits.h"

/* Fills `packages`, and gives each binary its owner. Fails only past a limit. */
bool packages_find(struct inventory *inventory, const struct tree_limits *limits, struct error *error);
