/* Paths inside an image, as text. Nothing here touches a file system. */
#pragma once

#include "base/arena.h"

/* Absolute, with no ".", ".." or repeated or trailing slash. ".." at the root stays there. */
char *path_clean(struct arena *arena, const char *path);
/* `name` under `folder`, unless it is absolute. Not cleaned, since ".." after a link is not a matter of text. */
char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_name(const char *path);
/* "/" for a name at the root. */
char *path_folder(struct arena *arena, const char *path);
/* True if `path` is `folder` or lies below it. */
bool path_within(const char *path, const char *folder);

/*
 * Glob over the whole text: `?` is one character and `*` any run, neither crossing a slash; `**` crosses slashes,
 * and between two slashes may stand for no folder at all. A backslash makes the next character literal.
 */
bool path_matches(const char *pattern, const char *path);
