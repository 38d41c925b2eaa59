#include "source/session.h"

#include "base/limits.h"

/* A first login, and one more for a token that lacks a scope or expired while we were throttled. */
enum {
	MOST_LOGINS = 2
};

struct session *session_new(struct http *http, const struct image_name *name, const struct source_options *options,
			    struct error *error)
{
	struct arena *arena = arena_new();
	struct session *session = arena_object(arena, struct session);
	const char *host = string_equal(name->registry, "docker.io") ? "registry-1.docker.io" : name->registry;
	const char *base =
		arena_printf(arena, "%s://%s/v2/%s/", options->plain_http ? "http" : "https", host, name->repository);

	*session = (struct session){.http = http, .options = options, .arena = arena};
	session->name.registry = arena_string(arena, name->registry);
	session->name.repository = arena_string(arena, name->repository);
	pthread_mutex_init(&session->lock, NULL);
	if (url_resolve(arena, NULL, base, &session->base, error) &&
	    trust_find(arena, name->registry, &session->trust, error))
		return session;
	session_free(session);
	return NULL;
}

void session_free(struct session *session)
{
	trust_end(&session->trust);
	pthread_mutex_destroy(&session->lock);
	arena_free(session->arena);
}

struct http_request session_plain_request(const struct session *session, struct url url, struct watch *watch)
{
	struct http_request request = {.url = url,
				       .trust = session->trust,
				       .timeout_seconds = session->options->timeout_seconds,
				       .watch = watch};

	if (!string_equal(url.origin, session->base.origin))
		request.trust.certificate = request.trust.key = NULL;
	return request;
}

static const char *current_authorization(struct session *session)
{
	pthread_mutex_lock(&session->lock);
	const char *authorization = session->authorization;

	pthread_mutex_unlock(&session->lock);
	return authorization;
}

/* True if the request is worth making again. `logins` counts the ones that this request caused. */
static bool recover(struct session *session, const struct session_request *request, const struct fetched *fetched,
		    const char *sent, unsigned *logins, struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	struct challenge challenge = {0};
	const char *header;

	/* Only the registry itself may say where credentials go. */
	if (fetched->reply->status != 401 || !string_equal(fetched->url.origin, session->base.origin))
		return session_refusal(session, fetched, request->subject, error);
	for (size_t i = 0; (header = http_header(fetched->reply, "WWW-Authenticate", i)); i++)
		challenge_read(arena, header, &challenge);
	if (++*logins > (challenge.error ? MOST_LOGINS : 1) &&
	    (sent == session->authorization || *logins > LIMIT_ATTEMPTS))
		return session_denied(session, error);
	return sent != session->authorization || session_log_in(session, &challenge, request->watch, error);
}

bool session_get(struct session *session, const struct session_request *request, struct arena *arena,
		 struct fetched *fetched, struct error *error)
{
	struct url url;

	if (!url_resolve(arena, &session->base, request->target, &url, error))
		return false;
	if (!string_equal(url.origin, session->base.origin))
		return error_set(error, ERROR_NETWORK, "%s points to another server, %s", session->base.host,
				 url.origin);
	struct http_request http = session_plain_request(session, url, request->watch);

	http.accept = request->accept;
	http.from = request->from;
	for (unsigned logins = 0;;) {
		http.authorization = current_authorization(session);
		if (!fetch(session->http, &http, request->verified, arena, fetched, error))
			return false;
		if (fetched->reply->status == 200 || fetched->reply->status == 206)
			return true;
		pthread_mutex_lock(&session->lock);
		bool again = recover(session, request, fetched, http.authorization, &logins, error);

		pthread_mutex_unlock(&session->lock);
		http_reply_cleanup(&fetched->reply);
		if (!again)
			return false;
	}
}

bool session_read(struct session *session, const struct session_request *request, size_t limit, struct arena *arena,
		  struct fetched *fetched, struct text *body, struct error *error)
{
	for (unsigned attempt = 1; session_get(session, request, arena, fetched, error); attempt++) {
		text_clear(body);
		if (stream_collect(&fetched->reply->body, limit, body, error))
			return true;
		http_reply_cleanup(&fetched->reply);
		if (error->kind != ERROR_NETWORK || attempt == LIMIT_FRUITLESS_ATTEMPTS)
			return error_wrap(error, "%s", request->subject);
	}
	return false;
}
