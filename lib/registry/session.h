/* Requests to one repository of a registry, logged in as it demands. Any number of threads may share a session. */
#pragma once

#include <pthread.h>

#include "registry/challenge.h"
#include "registry/credentials.h"
#include "registry/fetch.h"

struct session {
	struct http *http;
	const struct source_options *options;
	struct image_name name; /* its tag and digest do not count */
	struct url base;        /* ends in /v2/REPOSITORY/ */
	struct trust trust;
	pthread_mutex_t lock; /* guards all below */
	struct arena *arena;
	bool looked_up;
	struct credentials credentials;
	struct challenge challenge; /* the first one */
	const char *authorization;  /* a new one is a new pointer */
};

struct session_request {
	const char *target; /* relative to the base, or absolute */
	const char *accept; /* may be NULL */
	uint64_t from;
	bool verified;       /* by a digest */
	const char *subject; /* for "no such ...": "tag v1" */
	struct io_context *io;
};

struct session *session_new(struct http *http, const struct image_name *name, const struct source_options *options,
			    struct error *error);
void session_free(struct session *session);

/* Succeeds only with status 200 or 206. Any other becomes an error that says what to do. */
bool session_get(struct session *session, const struct session_request *request, struct arena *arena,
		 struct fetched *fetched, struct error *error);
/* The same, reading the whole body, and again from the start if that breaks off. */
bool session_read(struct session *session, const struct session_request *request, size_t limit, struct arena *arena,
		  struct fetched *fetched, struct text *body, struct error *error);
/* A request with the session's trust and time-out, and no credentials. */
struct http_request session_plain_request(const struct session *session, struct url url, struct io_context *io);
