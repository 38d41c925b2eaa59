#pragma once

#include "rules/diagnostic.h"

/* For START_NO_SUBMODULE, START_NO_NAME and START_NO_ATTRIBUTE. */
formatter format_missing_name;
