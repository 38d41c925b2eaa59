/* Finds what programs print about a machine, wherever it stands in a post or a mail. */
#pragma once

#include "detect/host_info.h"

/* Appends nothing if the text names no GPU, driver or release. Fails if it contradicts itself. */
bool paste_read(struct arena *arena, const struct facts *facts, const char *text, struct host_infos *host_infos,
		struct error *error);
