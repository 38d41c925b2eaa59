#include "scan/known_files.h"

#include "base/path.h"

/* Only the end of a path counts: links lead to these files from elsewhere, and installers hard-link them. */
static const struct known_file known_files[] = {
	{"status", "var/lib/dpkg", dpkg_read_status},
	{"*.list", "dpkg/info", dpkg_read_list},
	{"*.md5sums", "dpkg/status.d", dpkg_read_checksums},
	{"*", "dpkg/status.d", dpkg_read_status},
	{"METADATA", "*.dist-info", python_read_metadata},
	{"WHEEL", "*.dist-info", python_read_wheel},
	{"RECORD", "*.dist-info", python_read_record},
	{"PKG-INFO", "*.egg-info", python_read_metadata},
	{"PKG-INFO", "EGG-INFO", python_read_metadata},
	{"top_level.txt", "*.egg-info", python_read_top_level},
	{"top_level.txt", "EGG-INFO", python_read_top_level},
	{"*.json", "conda-meta", conda_read_package},

	{"ld.so.conf"},
	{"*", "ld.so.conf.d"},
	{"ld.so.preload", "etc"},
	{"ld-musl-*.path", "etc"},
	{"os-release"},
	{"debian_version", "etc"},
	{"alpine-release", "etc"},
	{"nv_tegra_release", "etc"},
	{"shinit_v2", "etc"},
	{"environment", "etc"},
	{"sources.list", "etc/apt"},
	{"*.list", "apt/sources.list.d"},
	{"*.sources", "apt/sources.list.d"},
	{"version.json", "cuda*"},
	{"version.txt", "cuda*"},
	{"version.py", "torch"},
	{"pyvenv.cfg"},
};

/* The last components of `folder`, as many as `pattern` has. */
static const char *folder_end(const char *folder, const char *pattern)
{
	const char *end = path_name(folder);

	for (const char *slash = pattern; (slash = strchr(slash, '/')) && end > folder; slash++)
		for (end--; end > folder && end[-1] != '/';)
			end--;
	return end;
}

const struct known_file *known_file_find(const char *folder, const char *name)
{
	array_each(known, known_files) {
		if (known->name[0] != '*' && known->name[0] != name[0])
			continue;
		if ((!known->folder_end || path_matches(known->folder_end, folder_end(folder, known->folder_end))) &&
		    path_matches(known->name, name))
			return known;
	}
	return NULL;
}
