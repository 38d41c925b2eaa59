/* The files that are read for their name. Paths are clean and absolute. */
#pragma once

#include "scan/metadata.h"

struct known_file {
	const char *name;       /* a glob */
	const char *folder_end; /* a glob over the folder's last components; NULL for any folder */
	metadata_reader *read;  /* NULL for a file that is kept as text */
};

/* NULL for any other file. */
const struct known_file *known_file_find(const char *folder, const char *name);
