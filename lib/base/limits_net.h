/* Limits on connections, retries and shared scans, each with its reason. */
#pragma once

#include "base/limits.h"

/* Layers or images that are asked for at once, to hide the round trips. It does not follow the number of CPUs. */
#define LIMIT_REQUESTS 24
/* Images whose manifests and configs are fetched before their turn. */
#define LIMIT_PREFETCHED_IMAGES 48

/* The start of a layer, which is fetched before the layer's turn. Most layers are smaller, and take one request. */
#define LIMIT_LAYER_HEAD MIB(2)
/* Ranges in flight or in hand, for all layers together. Each takes a connection, and is held in memory until read. */
#define LIMIT_RANGES 16
#define LIMIT_RANGE_SIZE MIB(4)
/* A smaller range would spend more time on its request than on its bytes. */
#define LIMIT_SMALLEST_RANGE MIB(1)

/* Tries of one request. The waits between them double from half a second, to 31.5 s in all; Docker waits 50 s. */
#define LIMIT_TRIES 7
/* Tries where each takes a whole time-out, or where the server has never answered and the address may be mistyped. */
#define LIMIT_FEW_TRIES 3
/* A download that brings fewer bytes a second gets a new connection. Each time, the bar drops to a quarter. */
#define LIMIT_TRICKLE_RATE KIB(64)
/* Below this, even on a new connection, a server counts as dead. A modem is twenty times as fast. */
#define LIMIT_SLOWEST_RATE 256

/* A shared scan of one layer, packed. That of a 5 GB Python environment takes 1 to 3 MiB. */
#define LIMIT_SHARED_RECORD_SIZE MIB(16)
/* Scopes taken from one challenge. Real ones name one or two. */
#define LIMIT_SCOPES 32
