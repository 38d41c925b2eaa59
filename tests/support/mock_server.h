/* A small HTTP server inside the test's own process, on loopback or a Unix socket. It runs until that process ends. */
#pragma once

#include "support/bytes.h"

struct mock_request {
	const char *method, *target, *body;
	size_t body_size;
	struct strings headers;
	bool client_certificate;
};

enum mock_ending {
	MOCK_WHOLE,
	MOCK_CUT,     /* the connection closes after `sent` bytes of the body */
	MOCK_STALL,   /* it goes silent there */
	MOCK_TRICKLE, /* it goes on from there at 50 bytes a second */
	MOCK_SILENCE, /* it never answers */
	MOCK_HANG_UP, /* it closes without an answer */
	MOCK_ENDLESS, /* the body repeats for ever, with no stated length */
	MOCK_ENDLESS_HEADERS,
};

struct mock_reply {
	struct arena *arena; /* for the handler, which must not use test_arena() */
	unsigned status;     /* 404 unless set */
	struct text headers;
	struct bytes body;
	enum mock_ending ending;
	size_t sent;
	bool chunked;
};

/* Handlers of one server run one at a time. */
typedef void mock_handler(const struct mock_request *request, struct mock_reply *reply, void *context);

enum mock_transport {
	MOCK_HTTP,
	MOCK_HTTPS,
	MOCK_UNIX,
};

struct mock_server {
	const char *address;           /* "127.0.0.1:PORT", or the socket's path */
	const char *certificate, *key; /* PEM files of an HTTPS server; the certificate is its own authority */
};

const struct mock_server *mock_server_start(enum mock_transport transport, mock_handler *handler, void *context);
/* How many requests so far had `part` in their first line or a header. */
size_t mock_seen(const struct mock_server *server, const char *part);

/* These two are for a server on loopback, and may be called from its handler. It refuses connections for that long. */
void mock_outage(const struct mock_server *server, unsigned milliseconds);
/* It closes this many new connections before reading from them, which breaks off a handshake. */
void mock_drop_connections(const struct mock_server *server, int count);

/* NULL if absent. */
const char *mock_header(const struct mock_request *request, const char *name);
/* Sets the status, and adds a header unless `format` is NULL. */
void mock_answer(struct mock_reply *reply, unsigned status, const char *format, ...) PRINTF_LIKE(3, 4);
