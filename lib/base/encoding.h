/* Text as editors and shells save it. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/*
 * Makes text that starts with a byte order mark into UTF-8 without one; PowerShell's > writes UTF-16. Other text is
 * left as it is, and is not checked. Fails with ERROR_USAGE, changing nothing, if the text is not what its mark says.
 */
bool encoding_to_utf8(struct text *text, struct error *error);

/*
 * The character that a unit of UTF-16 starts, and how many units it takes: 1, or 2 with the `next`, which is 0 at the
 * end. Returns 0 for half a surrogate pair.
 */
size_t encoding_read_utf16(uint16_t unit, uint16_t next, uint32_t *character);
