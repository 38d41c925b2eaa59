/* Package metadata. Each call claims the files that the recipe gained since its last step or package. */
#pragma once

#include "support/recipe.h"

/* Writes `site`/NAME-VERSION.dist-info. Its RECORD has each file's size. */
void claim_for_wheel(struct recipe *recipe, const char *site, const char *name, const char *version);
/* The same with Requires-Dist lines, given one a line: "torch==2.6.0\nscipy; extra == 'all'". */
void claim_for_wheel_requiring(struct recipe *recipe, const char *site, const char *name, const char *version,
			       const char *requirements);
/* Writes the package's list, and /var/lib/dpkg/status with every package so far. */
void claim_for_dpkg(struct recipe *recipe, const char *name, const char *version);
/* Writes `prefix`/conda-meta/NAME-VERSION-BUILD.json. */
void claim_for_conda(struct recipe *recipe, const char *prefix, const char *name, const char *version,
		     const char *build);
