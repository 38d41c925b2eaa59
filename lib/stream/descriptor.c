/* Streams over files and pipes. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "stream/stream.h"

struct descriptor_stream {
	struct stream stream;
	struct watch *watch;
	int descriptor;
	bool owned;
	uint64_t offset, position;
};

static bool read_range(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct descriptor_stream *self = (struct descriptor_stream *)stream;
	size_t wanted = (size_t)MIN(size, stream->size - self->position);
	off_t offset = (off_t)(self->offset + self->position);
	ssize_t count = wanted ? TEMP_FAILURE_RETRY(pread(self->descriptor, buffer, wanted, offset)) : 0;

	if (count < 0)
		return error_errno(error, "cannot read");
	if (wanted && !count)
		return error_set(error, ERROR_DAMAGED, "the file is cut short");
	*got = (size_t)count;
	self->position += *got;
	self->watch->stored += *got;
	return watch_running(self->watch, error);
}

static void seek_range(struct stream *stream, uint64_t position)
{
	((struct descriptor_stream *)stream)->position = MIN(position, stream->size);
}

static bool read_pipe(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct descriptor_stream *self = (struct descriptor_stream *)stream;
	struct pollfd waiting = {.fd = self->descriptor, .events = POLLIN};

	while (watch_running(self->watch, error)) {
		int ready = poll(&waiting, 1, WATCH_POLL_MILLISECONDS);

		if (ready == 0)
			continue;
		ssize_t count = ready < 0 ? -1 : read(self->descriptor, buffer, size);

		if (count >= 0) {
			*got = (size_t)count;
			self->watch->stored += *got;
			return true;
		}
		if (errno != EINTR && errno != EAGAIN)
			return error_errno(error, "cannot read");
	}
	return false;
}

static void free_descriptor(struct stream *stream)
{
	struct descriptor_stream *self = (struct descriptor_stream *)stream;

	if (self->owned)
		close(self->descriptor);
	free(self);
}

struct stream *stream_of_range(int descriptor, uint64_t offset, uint64_t size, struct watch *watch)
{
	struct descriptor_stream *self = memory_new(1, sizeof(*self));

	*self = (struct descriptor_stream){
		.stream = {read_range, seek_range, free_descriptor, .size_known = true, .size = size},
		.watch = watch,
		.descriptor = descriptor,
		.offset = offset,
	};
	return &self->stream;
}

struct stream *stream_of_pipe(int descriptor, struct watch *watch)
{
	struct descriptor_stream *self = memory_new(1, sizeof(*self));

	/* A larger pipe means fewer wake-ups. Where it is refused, the usual size works too. */
	fcntl(descriptor, F_SETPIPE_SZ, (int)MIB(1));
	*self = (struct descriptor_stream){
		.stream = {.read = read_pipe, .free = free_descriptor}, .watch = watch, .descriptor = descriptor};
	return &self->stream;
}

struct stream *stream_of_file(const char *path, struct watch *watch, struct error *error)
{
	/* Without O_NONBLOCK, a named pipe in the file's place would hold up the open for ever. */
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	struct stat status;

	if (descriptor < 0) {
		error_format_errno(error, "%s", path);
		return NULL;
	}
	if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
		close(descriptor);
		error_format(error, ERROR_DAMAGED, "%s is not a regular file", path);
		return NULL;
	}
	struct stream *stream = stream_of_range(descriptor, 0, (uint64_t)status.st_size, watch);

	posix_fadvise(descriptor, 0, 0, POSIX_FADV_SEQUENTIAL);
	((struct descriptor_stream *)stream)->owned = true;
	return stream;
}
