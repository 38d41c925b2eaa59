/* A request that follows redirects, waits when throttled, and tries again when a connection breaks. */
#pragma once

#include "registry/http.h"

struct fetched {
	struct http_reply *reply; /* the caller's to free */
	struct url url;           /* that answered */
};

/*
 * The authorization, the form and the client's certificate go only to the origin that was asked. A redirect from HTTPS
 * to HTTP is followed only if the content is `verified` by a digest.
 */
bool http_fetch(struct http *http, const struct http_request *request, bool verified, struct arena *arena,
		struct fetched *fetched, struct error *error);
/* Waits before try number `attempt`, counted from 1, for longer each time. False if reading is stopped. */
bool fetch_back_off(const struct http_request *request, unsigned attempt, struct error *error);
