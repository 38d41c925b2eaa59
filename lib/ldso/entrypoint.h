/* The programs that start when the container does. */
#pragma once

#include "model/model.h"

struct entry_programs {
	struct binary_files
		files; /* whose failure ends the container; found through PATH, #! lines, wrappers and scripts */
	struct strings variables; /* NAME=VALUE: what scripts set on the way to the main program */
	const char *missing;      /* the first command, if the image lacks it */
	bool through_shell;       /* a shell starts first, and reads its start-up files */
	bool path_may_change; /* a script on the way may change where libraries are found, in a way that is not known */
	const char *past_limit; /* what there was too much of to follow, or NULL */
};

/* `override` replaces the image's entrypoint and command, and may be NULL. */
struct entry_programs entry_programs(struct arena *arena, const struct image_model *model, const struct strings *env,
				     const char *override);
/* The file that a command's name or absolute path leads to, or NULL. */
const struct node *entry_find_in_path(const struct image_model *model, const struct strings *env, const char *command);
/* True for Python, a shell and the like. */
bool entry_is_interpreter(const struct image_model *model, const char *name);
