#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool file_read_descriptor(int descriptor, size_t limit, struct text *out, struct error *error)
{
	char chunk[65536];

	for (size_t total = 0;;) {
		ssize_t got = read(descriptor, chunk, sizeof(chunk));

		if (got == 0)
			return true;
		if (got < 0 && errno == EINTR)
			continue;
		if (got < 0)
			return error_errno(error, "cannot read");
		total += (size_t)got;
		if (total > limit)
			return error_set(error, ERROR_LIMIT, "larger than the limit of %zu bytes", limit);
		text_append(out, chunk, (size_t)got);
	}
}

bool file_read(const char *path, size_t limit, struct text *out, struct error *error)
{
	if (string_equal(path, "-"))
		return file_read_descriptor(STDIN_FILENO, limit, out, error) || error_wrap(error, "standard input");
	auto_close int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	if (descriptor < 0)
		return error_errno(error, "%s", path);
	return file_read_descriptor(descriptor, limit, out, error) || error_wrap(error, "%s", path);
}

bool file_read_text(const char *path, size_t limit, struct text *out, struct error *error)
{
	if (!file_read(path, limit, out, error))
		return false;
	text_decode(out);
	return true;
}

bool file_write_descriptor(int descriptor, const void *bytes, size_t size, struct error *error)
{
	for (size_t done = 0; done < size;) {
		ssize_t wrote = write(descriptor, (const char *)bytes + done, size - done);

		if (wrote < 0 && errno != EINTR)
			return error_errno(error, "cannot write");
		if (wrote > 0)
			done += (size_t)wrote;
	}
	return true;
}

static bool write_new(const char *path, int flags, const void *bytes, size_t size, struct error *error)
{
	int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);

	if (descriptor < 0)
		return error_errno(error, "cannot write");
	bool written = file_write_descriptor(descriptor, bytes, size, error);

	if (close(descriptor) != 0 && written)
		return error_errno(error, "cannot write");
	return written;
}

bool file_replace(const char *path, const void *bytes, size_t size, struct error *error)
{
	static atomic_uint serial;
	auto_text struct text temporary = {0};
	struct timespec now;
	struct stat status;

	if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return write_new(path, O_TRUNC, bytes, size, error) || error_wrap(error, "%s", path);
	/* Jobs in different containers can share a folder and a process number. */
	clock_gettime(CLOCK_REALTIME, &now);
	text_printf(&temporary, "%s.%x-%lx-%x.tmp", path, (unsigned)getpid(), (unsigned long)now.tv_nsec, serial++);
	if (write_new(temporary.bytes, O_EXCL, bytes, size, error) &&
	    (rename(temporary.bytes, path) == 0 || error_errno(error, "cannot write")))
		return true;
	unlink(temporary.bytes);
	return error_wrap(error, "%s", path);
}
