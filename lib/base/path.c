#include "base/path.h"

#include "base/text.h"

char *path_clean(struct arena *arena, const char *path)
{
	char *clean = arena_alloc(arena, strlen(path) + 2, 1);
	size_t length = 0;

	while (*path) {
		size_t size = strcspn(path, "/");

		if (size == 2 && path[0] == '.' && path[1] == '.') {
			while (length && clean[--length] != '/')
				;
		} else if (size > 1 || (size == 1 && path[0] != '.')) {
			clean[length++] = '/';
			memcpy(clean + length, path, size);
			length += size;
		}
		path += size + (path[size] == '/');
	}
	clean[0] = '/';
	clean[length ? length : 1] = '\0';
	return clean;
}

char *path_join(struct arena *arena, const char *folder, const char *name)
{
	if (name[0] == '/')
		return arena_string(arena, name);
	return arena_printf(arena, "%s%s%s", folder, string_ends(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

char *path_folder(struct arena *arena, const char *path)
{
	size_t length = (size_t)(path_name(path) - path);

	return length > 1 ? arena_bytes(arena, path, length - 1) : arena_string(arena, "/");
}

bool path_within(const char *path, const char *folder)
{
	const char *rest = string_after(path, folder);

	return rest && (!*rest || *rest == '/' || string_ends(folder, "/"));
}

/* Where to try again after a mismatch. Keeping only the latest star of each kind bounds the work. */
struct retry {
	const char *pattern, *path;
	bool whole_folders;
};

static bool retry_deep(struct retry *deep)
{
	if (!deep->pattern || !*deep->path)
		return false;
	const char *last = deep->whole_folders ? strchr(deep->path, '/') : deep->path;

	if (last)
		deep->path = last + 1;
	return last != NULL;
}

bool path_matches(const char *pattern, const char *path)
{
	struct retry shallow = {0}, deep = {0};

	for (;;) {
		const char *literal = pattern + (pattern[0] == '\\' && pattern[1]);

		if (pattern[0] == '*' && pattern[1] == '*') {
			bool whole_folders = pattern[2] == '/';

			pattern += whole_folders ? 3 : 2;
			deep = (struct retry){pattern, path, whole_folders};
			shallow.pattern = NULL;
		} else if (*pattern == '*') {
			shallow = (struct retry){++pattern, path};
		} else if (!*pattern && !*path) {
			return true;
		} else if (*path && (*pattern == '?' ? *path != '/' : *literal == *path)) {
			pattern = literal + 1;
			path++;
		} else if (shallow.pattern && *shallow.path && *shallow.path != '/') {
			pattern = shallow.pattern;
			path = ++shallow.path;
		} else if (retry_deep(&deep)) {
			pattern = deep.pattern;
			path = deep.path;
			shallow.pattern = NULL;
		} else {
			return false;
		}
	}
}
