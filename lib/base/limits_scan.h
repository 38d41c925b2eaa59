/* The scanner's limits on Python source, symbols and packages' lists. */
#pragma once

#include "base/limits.h"

/* As much of a Python file as is read. Generated ones reach a few MiB. */
#define LIMIT_PYTHON_SOURCE MIB(32)
/* The imports of one file, packed. The longest real lists are under 200 KiB. */
#define LIMIT_PYTHON_IMPORTS MIB(1)
/* Python itself allows 100 levels of indentation. */
#define LIMIT_PYTHON_DEPTH 100
/* Words and signs in a condition that is evaluated. A longer one may be true or false. */
#define LIMIT_CONDITION_TOKENS 64
