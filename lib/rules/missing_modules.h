/* The words of missing-module. */
#pragma once

#include "rules/diagnostic.h"

struct finding_text format_absent_module(const struct check_context *context, const struct diagnostic *first);
struct finding_text format_removed_module(const struct check_context *context, const struct diagnostic *first);
/* For START_NO_SUBMODULE, START_NO_NAME and START_NO_ATTRIBUTE. */
struct finding_text format_missing_name(const struct check_context *context, const struct diagnostic *first);
