/* Which other build of a file or package would suit the host. */
#pragma once

#include "rules/diagnostic.h"

/* How to get builds of these files that suit the host: rebuild them, or install others. */
const char *describe_other_build(const struct check_context *context, const struct diagnostic_group *group);
/* "install with `pip ...` instead" where the facts list builds of these packages that suit the host; else NULL. */
const char *describe_published_builds(const struct check_context *context, const struct diagnostic_group *group);
/* The newest published build that suits the host, or NULL. */
const struct package_build *suitable_build(const struct check_context *context, const struct package *package,
					   const struct known_package *known);
