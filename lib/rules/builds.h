/* Which other build of a file or package would suit the host. */
#pragma once

#include "rules/diagnostic.h"

/* How to get builds of these files that suit the host: rebuild them, or install others. */
const char *say_other_build(const struct scene *scene, const struct group *group);
/* "install with `pip ...` instead" where the facts list builds of these packages that suit the host; else NULL. */
const char *say_published_builds(const struct scene *scene, const struct group *group);
/* The newest published build that suits the host, or NULL. */
const struct package_build *suitable_build(const struct scene *scene, const struct package *package,
					   const struct known_package *known);
