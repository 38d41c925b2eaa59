/* The model's limits on packed programs. */
#pragma once

/* The libraries in all the jars, wheels and the like of one image. A Maven cache has a few thousand. */
#define LIMIT_PACKED_FILES 100000
