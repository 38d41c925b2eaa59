#pragma once

#include "rules/diagnostic.h"

/* For START_NO_SUBMODULE and START_NO_NAME. */
formatter format_missing_name;
