#include "source/download.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

#include "base/limits.h"

struct download {
	struct stream stream;
	struct session *session;
	struct watch *watch;
	struct blob blob;
	struct http_reply *reply;
	uint64_t position, to_discard;
	unsigned fruitless, resumes;
};

/* Each try starts at the registry, since the address that it redirects to expires within minutes. */
static bool request_rest(struct download *self, struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	bool manifest = self->blob.manifest;
	struct session_request request = {
		.target = arena_printf(arena, "./%s/%s", manifest ? "manifests" : "blobs", self->blob.digest),
		.accept = manifest ? MANIFEST_TYPES : NULL,
		.from = self->position,
		.verified = true,
		.subject = manifest ? "manifest" : "blob",
		.watch = self->watch,
	};
	struct fetched fetched;

	if (!session_get(self->session, &request, arena, &fetched, error)) {
		if (error->kind == ERROR_NOT_FOUND && self->blob.foreign)
			error_format(error, ERROR_UNSUPPORTED,
				     "it is kept outside the registry, and such addresses are not followed");
		return false;
	}
	self->reply = fetched.reply;
	/* A server that does not do ranges starts again from the first byte. */
	self->to_discard = self->reply->status == 200 ? self->position : 0;
	const char *range = http_header(self->reply, "Content-Range", 0);

	if (self->reply->status == 200 ||
	    (range && string_starts(range, arena_printf(arena, "bytes %" PRIu64 "-", self->position))))
		return true;
	return error_set(error, ERROR_NETWORK, "%s resumed the download at the wrong place", fetched.url.host);
}

static bool read_reply(struct download *self, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct stream *body = &self->reply->body;

	for (*got = 1; self->to_discard && *got; self->to_discard -= *got)
		if (!body->read(body, buffer, (size_t)MIN(size, self->to_discard), got, error))
			return false;
	if (*got && !body->read(body, buffer, size, got, error))
		return false;
	if (!*got && (self->to_discard || self->position < self->blob.size))
		return error_set(error, ERROR_NETWORK, "the download ended after %" PRIu64 " of %" PRIu64 " bytes",
				 self->position, self->blob.size);
	return true;
}

static bool read_download(struct stream *stream, void *buffer, size_t size, size_t *got, struct error *error)
{
	struct download *self = (struct download *)stream;
	struct http_request pace = session_plain_request(self->session, self->session->base, self->watch);

	for (;;) {
		if (!self->reply && !request_rest(self, error))
			return false;
		if (read_reply(self, buffer, size, got, error))
			break;
		*got = 0;
		if (stream->size_known && self->position == stream->size && error->kind == ERROR_NETWORK)
			return true;
		http_reply_cleanup(&self->reply);
		self->reply = NULL;
		if (error->kind != ERROR_NETWORK || ++self->fruitless >= LIMIT_FRUITLESS_ATTEMPTS ||
		    ++self->resumes > LIMIT_RESUMES || !fetch_back_off(&pace, self->fruitless, error))
			return false;
	}
	self->fruitless = 0;
	self->position += *got;
	return self->position <= stream->size ||
	       error_set(error, ERROR_DAMAGED, "it is longer than the %" PRIu64 " bytes that its manifest says",
			 stream->size);
}

static void free_download(struct stream *stream)
{
	http_reply_cleanup(&((struct download *)stream)->reply);
	free(stream);
}

struct stream *download(struct session *session, const struct blob *blob, struct watch *watch)
{
	struct download *self = memory_new(1, sizeof(*self));

	*self = (struct download){
		.stream = {read_download, NULL, free_download, blob->size_known, blob->size},
		.session = session,
		.watch = watch,
		.blob = *blob,
	};
	return &self->stream;
}
