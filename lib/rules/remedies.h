/* Why a library is missing, and how to get it. */
#pragma once

#include "rules/cause.h"

struct diagnosis {
	const char *reason; /* whole sentences; may be "" */
	const char *fix;
};

struct diagnosis diagnose_missing(const struct scene *scene, const struct process *process, const struct fault *fault);
/* "`ENV LD_LIBRARY_PATH=...`" with this folder first. */
const char *say_library_path(const struct scene *scene, const char *folder);
/* "`pip install ...`" or "`apt-get install ...`" for one of NVIDIA's libraries, as `user` would need it; may be NULL.
 */
const char *say_install(const struct scene *scene, const struct unit *user, const char *soname,
			struct version at_least);
