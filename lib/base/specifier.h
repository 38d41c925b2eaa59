/* PEP 440's version specifiers, compared by release numbers alone. */
#pragma once

#include <stdbool.h>

/* `specifier` is like ">=1.2,<2" and has no spaces. What cannot be judged by the numbers is allowed. */
bool specifier_allows(const char *specifier, const char *version);
