/* Makes text from an image safe to show. */
#pragma once

#include "base/arena.h"

/* Length of the valid UTF-8 sequence that `string` starts with, and its code point; 0 if there is none. */
size_t utf8_read(const char *string, uint32_t *code_point);

/* Valid UTF-8 on one line: control characters, direction overrides, stray bytes and the start of a CI command become
 * \xNN. */
const char *escape_text(struct arena *arena, const char *string);
/* One shell word that stands for exactly these bytes, and is itself safe to show. */
const char *escape_shell(struct arena *arena, const char *string);
