/* The programs that start when the container does. */
#pragma once

#include "model/model.h"

struct entry_programs {
	struct binary_files files; /* found through PATH, #! lines, wrappers and `exec` lines */
	const char *missing;       /* the first command, if the image lacks it */
	bool through_shell;        /* a shell starts first, and reads its start-up files */
	bool sets_library_path;    /* a script on the way changes where libraries are found */
	const char *past_limit;    /* as in `struct dep_graph` */
};

/* `override` replaces the image's entrypoint and command, and may be NULL. */
struct entry_programs entry_programs(struct arena *arena, const struct image_model *model, const struct strings *env,
				     const char *override);
/* Through PATH, unless it has a slash. */
bool entry_has_command(const struct image_model *model, const struct strings *env, const char *command);
/* True for Python, a shell and the like. */
bool entry_is_interpreter(const struct image_model *model, const char *name);
