/* Limits of the merged tree, each with its reason. */
#pragma once

#include "base/limits.h"

/* Entries in all the layers of an image, and files and folders made from them. The largest images have a million. */
#define LIMIT_IMAGE_ENTRIES 10000000
/* Memory for the merged tree and its paths. A million files take about 250 MiB. */
#define LIMIT_INVENTORY_SIZE MIB(3072)
/* Steps taken to follow paths and links while merging. An ordinary entry takes about ten. */
#define LIMIT_MERGE_STEPS 500000000
/* The largest images have a few thousand. */
#define LIMIT_PACKAGES 200000
