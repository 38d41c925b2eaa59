#include "scan/metadata.h"

#include <strings.h>

#include "base/limits.h"
#include "base/path.h"
#include "scan/cuda_names.h"

/* What makes up nearly all of a package's list. Anything else is kept, since a program may have any name. */
static bool is_plain_data(const char *path)
{
	static const char *const extensions[] = {
		"py",  "pyc", "h",   "hpp", "pyi", "cuh", "gz",  "mo",    "txt", "json", "md",  "rst", "html", "js",
		"css", "png", "svg", "jpg", "pm",  "pl",  "pod", "cmake", "pc",  "a",    "c",   "cc",  "cpp",  "cu",
		"inc", "inl", "ipp", "tcc", "hxx", "pxd", "pyx", "yaml",  "yml", "toml", "xml", "csv", "conf", "typed",
	};
	static const char *const folders[] = {"share/doc/",      "share/man/", "share/locale/", "share/zoneinfo/",
					      "share/terminfo/", "include/",   ".dist-info/"};
	const char *name = path_name(path), *dot = strrchr(name, '.');

	if (is_library_name(name))
		return false;
	if (dot)
		array_each(extension, extensions)
			if (dot[1] == (*extension)[0] && strcmp(dot + 1, *extension) == 0)
				return true;
	array_each(folder, folders)
		if (strstr(path, *folder))
			return true;
	return !*name;
}

bool metadata_list_file(struct arena *arena, struct metadata *metadata, const char *path, uint64_t size)
{
	if (is_plain_data(path) || strlen(path) > LIMIT_PATH_LENGTH)
		return true;
	vec_push(arena, &metadata->files, (struct listed_file){arena_string(arena, path), size});
	return metadata_has_room(arena, metadata->files.count);
}

bool metadata_has_room(const struct arena *arena, size_t count)
{
	return count < LIMIT_METADATA_ITEMS && arena_size(arena) <= LIMIT_RECORD_SIZE;
}

char *metadata_field(char *line, const char *field)
{
	size_t length = strlen(field);

	return strncasecmp(line, field, length) == 0 && line[length] == ':' ? string_trim(line + length + 1) : NULL;
}
