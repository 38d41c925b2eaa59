#include "registry/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

#include "base/limits.h"
#include "registry/session.h"

#define MANIFEST_TYPES                                                                                                 \
	"application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "                        \
	"application/vnd.docker.distribution.manifest.list.v2+json, "                                                  \
	"application/vnd.docker.distribution.manifest.v2+json"

struct download {
	struct stream stream;
	struct session *session;
	struct io_context *io;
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
		.io = self->io,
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
	struct http_request pace = session_plain_request(self->session, self->session->base, self->io);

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

/* The first read makes the request. The stream fails unless it has the blob's stated size. */
static struct stream *download(struct session *session, const struct blob *blob, struct io_context *io)
{
	struct download *self = memory_new(1, sizeof(*self));

	*self = (struct download){
		.stream = {read_download, NULL, free_download, blob->size_known, blob->size},
		.session = session,
		.io = io,
		.blob = *blob,
	};
	return &self->stream;
}

struct registries {
	const struct source_options *options;
	pthread_mutex_t lock; /* guards all below */
	struct arena *arena;
	struct http *http; /* made on first use, since starting libcurl takes longer than a cached check */
	struct map by_repository;
	VEC(struct session *) sessions;
};

struct registry_store {
	struct store store;
	struct session *session;
	struct io_context *io;
};

struct registry_source {
	struct source source;
	struct registry_store blobs;
};

struct registries *registries_new(const struct source_options *options)
{
	struct arena *arena = arena_new();
	struct registries *registries = arena_object(arena, struct registries);

	*registries = (struct registries){.arena = arena, .options = options};
	pthread_mutex_init(&registries->lock, NULL);
	return registries;
}

void registries_free(struct registries *registries)
{
	vec_each(session, &registries->sessions)
		session_free(*session);
	http_free(registries->http);
	pthread_mutex_destroy(&registries->lock);
	arena_free(registries->arena);
}

static struct session *session_for(struct registries *registries, const struct image_name *name, struct error *error)
{
	pthread_mutex_lock(&registries->lock);
	const char *key = arena_printf(registries->arena, "%s/%s", name->registry, name->repository);
	struct session *session = map_get(&registries->by_repository, key);

	if (!registries->http)
		registries->http = http_new();
	if (!session && (session = session_new(registries->http, name, registries->options, error))) {
		map_put(registries->arena, &registries->by_repository, key, session);
		vec_push(registries->arena, &registries->sessions, session);
	}
	pthread_mutex_unlock(&registries->lock);
	return session;
}

static struct stream *open_blob(struct store *store, const struct blob *blob, struct error *error)
{
	const struct registry_store *self = (struct registry_store *)store;

	if (blob->size_known)
		return download(self->session, blob, self->io);
	error_format(error, ERROR_DAMAGED, "its manifest does not give its size");
	return NULL;
}

static bool fetch_root(struct registry_store *self, const struct image_name *name, struct error *error)
{
	struct arena *arena = self->store.arena;
	const char *wanted = name->digest ? name->digest : name->tag ? name->tag : "latest";
	struct session_request request = {
		.target = arena_printf(arena, "./manifests/%s", wanted),
		.accept = MANIFEST_TYPES,
		.verified = name->digest != NULL,
		.subject = arena_printf(arena, "%s \"%s\"", name->digest ? "digest" : "tag", wanted),
		.io = self->io};
	auto_text struct text document = {0};
	struct fetched fetched;

	if (!session_read(self->session, &request, LIMIT_DOCUMENT_SIZE, arena, &fetched, &document, error))
		return false;
	auto_reply struct http_reply *reply = fetched.reply;
	const char *stated = name->digest ? name->digest : http_header(reply, "Docker-Content-Digest", 0);

	store_set_root(&self->store, &document, stated);
	/* The digest of a schema 1 manifest leaves its signatures out. It is refused later, by name. */
	if (!digest_valid(stated) || (!name->digest && strstr(text_string(&document), "\"fsLayers\"")))
		return true;
	return digest_check(self->store.root.digest, stated, error) || error_wrap(error, "manifest");
}

struct source *source_of_registry(struct registries *registries, const char *name, struct error *error)
{
	struct registry_source *self = source_new(sizeof(*self), SOURCE_REGISTRY, registries->options);
	struct source *source = &self->source;
	struct image_name parsed;

	source->access = ACCESS_STORE;
	source->store = &self->blobs.store;
	self->blobs = (struct registry_store){.store = {.open = open_blob, .arena = source->arena}, .io = &source->io};
	if (image_name_parse(source->arena, name, &parsed, error))
		self->blobs.session = session_for(registries, &parsed, error);
	return source_if(self->blobs.session && fetch_root(&self->blobs, &parsed, error), source);
}

struct tag_list {
	struct arena *arena;
	struct strings *tags;
	struct map seen;
};

/* Some registries list nulls and digests among the tags. */
static bool add_tags(struct tag_list *list, const struct text *body, struct error *error)
{
	json_auto_t *page = parse_json(body->bytes, body->length, error);
	const json_t *tags = json_object_get(page, "tags");

	if (!page)
		return error_wrap(error, "the list of tags");
	for (size_t i = 0; i < json_array_size(tags); i++) {
		const char *tag = json_string_value(json_array_get(tags, i));

		if (!tag || !image_tag_valid(tag) || map_get(&list->seen, tag))
			continue;
		tag = arena_string(list->arena, tag);
		map_mark(list->arena, &list->seen, tag);
		vec_push(list->arena, list->tags, tag);
	}
	return list->tags->count <= LIMIT_TAGS ||
	       error_set(error, ERROR_LIMIT, "it has more than the limit of %d tags", LIMIT_TAGS);
}

/* Reads the page at `*target`, and moves that on to the next, or to NULL. */
static bool read_tag_page(struct session *session, struct tag_list *list, const char **target, struct error *error)
{
	auto_arena struct arena *scratch = arena_new();
	auto_text struct text body = {0};
	struct io_context io = {0};
	struct session_request request = {.target = *target, .subject = "list of tags", .io = &io};
	struct fetched fetched;
	struct url url;

	if (!session_read(session, &request, LIMIT_TAG_PAGE_SIZE, scratch, &fetched, &body, error))
		return false;
	auto_reply struct http_reply *reply = fetched.reply;
	const char *next = NULL;

	for (size_t i = 0; !next && http_header(reply, "Link", i); i++)
		next = link_next(scratch, http_header(reply, "Link", i));
	if (next && !url_resolve(scratch, &fetched.url, next, &url, error))
		return error_wrap(error, "the next page of tags");
	*target = next ? arena_string(list->arena, url.text) : NULL;
	if (next && !map_mark(list->arena, &list->seen, *target))
		return error_set(error, ERROR_NETWORK, "the pages of the list of tags go round in a circle");
	return add_tags(list, &body, error);
}

bool registry_tags(struct registries *registries, const char *repository, struct arena *arena, struct strings *tags,
		   struct error *error)
{
	struct tag_list list = {.arena = arena, .tags = tags};
	const char *rest, *target = "./tags/list";
	enum transport transport = reference_transport(repository, &rest);
	struct image_name name;

	if ((transport != TRANSPORT_ANY && transport != TRANSPORT_REGISTRY) || reference_looks_like_path(rest))
		return error_set(error, ERROR_USAGE, "only a repository in a registry has a list of tags");
	if (!image_name_parse(arena, rest, &name, error))
		return false;
	if (name.tag || name.digest)
		return error_set(error, ERROR_USAGE, "name the repository without a tag or digest");
	struct session *session = session_for(registries, &name, error);

	for (unsigned page = 0; session && target; page++) {
		if (page == LIMIT_TAG_PAGES)
			return error_set(error, ERROR_LIMIT, "its list of tags has more than the limit of %d pages",
					 LIMIT_TAG_PAGES);
		if (!read_tag_page(session, &list, &target, error))
			return false;
	}
	return session != NULL;
}
