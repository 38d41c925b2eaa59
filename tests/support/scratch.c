#include "support/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

/* Check ends a failed test's process with _exit(), so the folder that holds all others belongs to its parent. */
static const char *root;
static pid_t owner;

static const char *make_folder_in(const char *parent)
{
	char *path = test_printf("%s/cudafit-test-XXXXXX", parent);

	if (!mkdtemp(path))
		test_abort("%s: %s", path, strerror(errno));
	return path;
}

static void remove_root(void)
{
	if (getpid() == owner)
		scratch_remove(root);
}

__attribute__((constructor)) static void make_root(void)
{
	const char *parent = getenv("TMPDIR");

	root = make_folder_in(parent && parent[0] == '/' ? parent : "/tmp");
	owner = getpid();
	if (atexit(remove_root) != 0)
		test_abort("atexit");
}

const char *scratch_folder(void)
{
	return make_folder_in(root);
}

const char *scratch_file(const char *name, struct bytes bytes)
{
	return scratch_write(scratch_folder(), name, bytes);
}

const char *scratch_write(const char *folder, const char *name, struct bytes bytes)
{
	const char *path = test_printf("%s/%s", folder, name + strspn(name, "/"));
	struct error error;

	scratch_make_folders(path_folder(test_arena(), path));
	auto_close int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);

	if (file < 0)
		test_abort("%s: %s", path, strerror(errno));
	if (!file_write_descriptor(file, bytes.data, bytes.size, &error))
		test_abort("%s: %s", path, error.message);
	return path;
}

void scratch_make_folders(const char *path)
{
	char *partial = test_printf("%s/", path);

	for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (mkdir(partial, 0755) != 0 && errno != EEXIST)
			test_abort("%s: %s", partial, strerror(errno));
		*slash = '/';
	}
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status;
	(void)type;
	(void)place;
	remove(path);
	return 0;
}

void scratch_remove(const char *path)
{
	enum { OPEN_FOLDERS = 16 };

	nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
