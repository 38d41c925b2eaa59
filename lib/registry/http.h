/* One HTTP exchange through libcurl, with the body as a stream. Redirects and retries are the caller's business. */
#pragma once

#include "base/vec.h"
#include "io/stream.h"
#include "registry/tls.h"
#include "registry/url.h"

/* Idle connections, for any number of threads. */
struct http;

struct http *http_new(void);
void http_free(struct http *http);

struct http_request {
	struct url url;
	const char *socket;                 /* a Unix socket to use in place of the URL's host; may be NULL */
	const char *accept, *authorization; /* may be NULL */
	const char *form;                   /* makes it a POST; may be NULL */
	uint64_t from;                      /* asks for the bytes from here on */
	struct trust trust;
	unsigned timeout_seconds; /* of silence */
	struct io_context *io;
};

struct http_reply {
	struct stream body; /* freeing this frees the reply */
	unsigned status;
	struct strings headers;
};

enum http_failure {
	HTTP_UNREACHABLE, /* trying again would not help */
	HTTP_BROKE_OFF,   /* the connection was made, and then closed or went silent */
};

/* Returns once the headers are in. `failure` may be NULL. */
struct http_reply *http_send(struct http *http, const struct http_request *request, enum http_failure *failure,
			     struct error *error);
/* The value of the header with this name that comes after `skipped` others like it, or NULL. */
const char *http_header(const struct http_reply *reply, const char *name, size_t skipped);
void http_reply_cleanup(struct http_reply *const *reply);
#define auto_reply __attribute__((cleanup(http_reply_cleanup)))
