#include "source/image.h"

const char *source_name(enum source_kind kind)
{
	static const char *const names[] = {
		[SOURCE_REGISTRY] = "registry", [SOURCE_DAEMON] = "daemon",     [SOURCE_LAYOUT] = "layout",
		[SOURCE_ARCHIVE] = "archive",   [SOURCE_FOLDER] = "folder",     [SOURCE_TAR] = "tar",
		[SOURCE_SIF] = "sif",           [SOURCE_SQUASHFS] = "squashfs", [SOURCE_WHEEL] = "wheel",
		[SOURCE_FILE] = "file",
	};

	return names[kind];
}
