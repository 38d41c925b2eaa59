/* xz by liblzma, since libarchive sets no limit on the memory for its dictionary. */
#pragma once

#include "io/codec.h"

struct codec *codec_xz(void);
