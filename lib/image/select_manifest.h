/* Chooses one of a store's images by name and platform. No layer is read. */
#pragma once

#include "image/config.h"

/* If none is for that platform, the description has `image.platform_missing`. `selector` may be NULL. */
bool choose_image(struct store *store, const char *selector, const struct platform *wanted, struct arena *arena,
		  struct description *description, struct error *error);
