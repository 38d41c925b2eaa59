/* Why a library is missing, and how to get it. */
#pragma once

#include "rules/cause.h"

struct remedy {
	const char *reason; /* "", or sentences after a space */
	const char *fix;
};

/* `names` are missing for the same reason, the cause's own first. */
struct remedy diagnose_missing(const struct scene *scene, const struct cause *cause, const struct strings *names);
/* "`ENV LD_LIBRARY_PATH=...`" with this folder first. */
const char *say_library_path(const struct scene *scene, const char *folder);
/* "run `pip install ...`" or apt's like, for NVIDIA's libraries as `user` would need them; may be NULL. */
const char *say_install(const struct scene *scene, const struct unit *user, const struct strings *sonames,
			struct version at_least);
