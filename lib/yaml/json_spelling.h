/* JSON is nearly YAML, so libyaml reads both, which keeps line numbers and the way that numbers were written. */
#pragma once

#include "base/text.h"

/*
 * If `bytes` open as a JSON object, appends them to `out` with the characters that libyaml refuses in strings spelled
 * as it takes them, and returns true. Every line stays where it was. A NUL or half a surrogate pair becomes U+FFFD.
 */
bool json_spell_as_yaml(const char *bytes, size_t size, struct text *out);
