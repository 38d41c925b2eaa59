#include "registry/session.h"

#include "base/limits.h"

/* A first login, and one more for a token that lacks a scope or expired while we were throttled. */
enum { MOST_LOGINS = 2 };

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

struct http_request session_plain_request(const struct session *session, struct url url, struct io_context *io)
{
	struct http_request request = {
		.url = url, .trust = session->trust, .timeout_seconds = session->options->timeout_seconds, .io = io};

	if (!string_equal(url.origin, session->base.origin))
		request.trust.certificate = request.trust.key = NULL;
	return request;
}

enum token_method {
	TOKEN_GET,  /* anonymous, or with a password; every token service has it */
	TOKEN_POST, /* OAuth 2, with an identity token */
};

/* A line break in it would start a header of the server's choosing. */
static bool set_authorization(struct session *session, const char *scheme, const char *secret, struct error *error)
{
	for (const char *letter = secret; *letter; letter++)
		if (*letter < ' ' || *letter > '~')
			return error_set(error, ERROR_DENIED, "the token or password for %s is not valid text",
					 session->name.registry);
	session->authorization = arena_printf(session->arena, "%s %s", scheme, secret);
	return true;
}

/* The scope in a first challenge can be a placeholder, so others are asked for only once ours proved too small. */
static struct strings scopes_wanted(struct arena *arena, const struct session *session, const struct challenge *latest)
{
	const char *own = arena_printf(arena, "repository:%s:pull", session->name.repository);
	bool too_small = latest->scope && string_equal(latest->error, "insufficient_scope");
	struct strings asked = strings_split(arena, too_small ? latest->scope : "", " "), scopes = {0};

	vec_push(arena, &scopes, url_escape(arena, own));
	vec_each(scope, &asked)
		if (**scope && !string_equal(*scope, own))
			vec_push(arena, &scopes, url_escape(arena, *scope));
	return scopes;
}

/* A GET has one parameter for each scope, and a POST one for them all. */
static const char *token_query(struct arena *arena, const struct session *session, const struct challenge *latest,
			       enum token_method method)
{
	const char *service = session->challenge.service;
	struct strings scopes = scopes_wanted(arena, session, latest);
	const char *query =
		arena_printf(arena, "scope=%s", strings_join(arena, &scopes, method == TOKEN_POST ? "%20" : "&scope="));

	return service ? arena_printf(arena, "service=%s&%s", url_escape(arena, service), query) : query;
}

static bool session_denied(const struct session *session, struct error *error)
{
	const struct credentials *credentials = &session->credentials;
	const char *registry = session->name.registry, *trouble = credentials->trouble;

	if (credentials->origin)
		return error_set(error, ERROR_DENIED,
				 "%s denies access to %s with the credentials from %s; check the name, or log in again",
				 registry, session->name.repository, credentials->origin);
	return error_set(error, ERROR_DENIED,
			 "%s denies access to %s: there is no such repository, or you must log in (docker login %s, or "
			 "--authfile)%s%s%s",
			 registry, session->name.repository, registry,
			 string_equal(registry, "nvcr.io") ? " as '$oauthtoken' with an NGC API key" : "",
			 trouble ? "; " : "", trouble ? trouble : "");
}

static bool ask_for_token(const struct session *session, const struct challenge *latest, enum token_method method,
			  struct io_context *io, struct arena *arena, struct fetched *fetched, struct error *error)
{
	const struct credentials *credentials = &session->credentials;
	const char *query = token_query(arena, session, latest, method), *realm = session->challenge.realm;
	struct url url;

	if (method == TOKEN_GET)
		realm = arena_printf(arena, "%s%c%s", realm, strchr(realm, '?') ? '&' : '?', query);
	if (!url_resolve(arena, &session->base, realm, &url, error))
		return error_wrap(error, "the token service of %s", session->base.host);
	if (session->base.secure && !url.secure)
		return error_set(error, ERROR_NETWORK, "%s names a token service without TLS, at %s",
				 session->base.host, url.host);
	struct http_request request = session_plain_request(session, url, io);

	if (method == TOKEN_POST)
		request.form = arena_printf(arena, "grant_type=refresh_token&client_id=cudafit&%s&refresh_token=%s",
					    query, url_escape(arena, credentials->identity_token));
	else if (credentials->basic)
		request.authorization = arena_printf(arena, "Basic %s", credentials->basic);
	return http_fetch(session->http, &request, false, arena, fetched, error);
}

static bool fetch_token(struct session *session, const struct challenge *latest, struct io_context *io,
			struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	enum token_method method = session->credentials.identity_token ? TOKEN_POST : TOKEN_GET;
	struct fetched fetched;

	if (!ask_for_token(session, latest, method, io, arena, &fetched, error))
		return false;
	if (method == TOKEN_POST && (fetched.reply->status == 404 || fetched.reply->status == 405)) {
		http_reply_cleanup(&fetched.reply);
		if (!ask_for_token(session, latest, TOKEN_GET, io, arena, &fetched, error))
			return false;
	}
	auto_reply struct http_reply *reply = fetched.reply;

	if (reply->status == 400 || reply->status == 401 || reply->status == 403)
		return session_denied(session, error);
	/* Its words are left out, as it might repeat what it was sent. */
	if (reply->status != 200)
		return error_set(error, ERROR_NETWORK, "the token service at %s answered with status %u",
				 fetched.url.host, reply->status);
	json_auto_t *answer = read_json(&reply->body, LIMIT_REPLY_SIZE, error);

	if (!answer)
		return error_wrap(error, "the token from %s", fetched.url.host);
	const char *token =
		string_member(answer, "token") ? string_member(answer, "token") : string_member(answer, "access_token");

	if (!token)
		return error_set(error, ERROR_NETWORK, "the token service at %s sent no token", fetched.url.host);
	return set_authorization(session, "Bearer", token, error);
}

/* Answers a challenge with a new `authorization`. The caller holds the lock. */
static bool session_log_in(struct session *session, const struct challenge *challenge, struct io_context *io,
			   struct error *error)
{
	struct arena *arena = session->arena;

	if (!session->looked_up &&
	    !credentials_find(arena, &session->name, session->options, &session->credentials, error))
		return false;
	session->looked_up = true;
	/* When a token expires, nvcr.io names a second realm that will not renew it. So the first one stays. */
	if (!session->challenge.realm && challenge->scheme == AUTH_BEARER)
		session->challenge = (struct challenge){AUTH_BEARER, arena_string(arena, challenge->realm),
							arena_string(arena, challenge->service)};
	if (session->challenge.realm)
		return fetch_token(session, challenge, io, error);
	if (challenge->scheme != AUTH_BASIC || !session->credentials.basic || session->authorization)
		return session_denied(session, error);
	return set_authorization(session, "Basic", session->credentials.basic, error);
}

static bool throttled(const struct fetched *fetched, struct error *error)
{
	static const char *const names[] = {"Retry-After", "RateLimit-Limit", "RateLimit-Remaining"};
	auto_text struct text figures = {0};

	array_each(name, names)
		if (http_header(fetched->reply, *name, 0))
			text_printf(&figures, ", %s %.40s", *name, http_header(fetched->reply, *name, 0));
	return error_set(error, ERROR_NETWORK, "%s is limiting requests (status 429%s); try later, or log in",
			 fetched->url.host, text_string(&figures));
}

/* Words for a status that is not a success. Always false. The caller holds the lock. */
static bool session_refusal(const struct session *session, const struct fetched *fetched, const char *subject,
			    struct error *error)
{
	unsigned status = fetched->reply->status;
	auto_text struct text body = {0};
	struct error ignored;

	if (status == 429)
		return throttled(fetched, error);
	/* Blob storage quotes the signed address in its errors, so its words are not shown. */
	if (!string_equal(fetched->url.origin, session->base.origin))
		return error_set(error, ERROR_NETWORK, "%s redirects to %s, which answered with status %u",
				 session->base.host, fetched->url.host, status);
	if (status == 403)
		return session_denied(session, error);
	stream_collect(&fetched->reply->body, LIMIT_REPLY_SIZE, &body, &ignored);
	json_auto_t *answer = parse_json(body.bytes, body.length, &ignored);
	const json_t *first = json_array_get(json_object_get(answer, "errors"), 0);
	const char *message = string_member(first, "message");

	if (status == 404 && string_equal(string_member(first, "code"), "NAME_UNKNOWN"))
		return error_set(error, ERROR_NOT_FOUND, "no such repository on %s: %s", session->name.registry,
				 session->name.repository);
	if (status == 404)
		return error_set(error, ERROR_NOT_FOUND, "no such %s in %s/%s", subject, session->name.registry,
				 session->name.repository);
	if (status == 400 && !session->base.secure && strstr(text_string(&body), "HTTPS"))
		return error_set(error, ERROR_NETWORK, "%s wants TLS; leave out --plain-http", session->base.host);
	return error_set(error, ERROR_NETWORK, "%s answered with status %u%s%.200s", session->base.host, status,
			 message ? ": " : "", message ? message : "");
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
	return sent != session->authorization || session_log_in(session, &challenge, request->io, error);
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
	struct http_request http = session_plain_request(session, url, request->io);

	http.accept = request->accept;
	http.from = request->from;
	for (unsigned logins = 0;;) {
		http.authorization = current_authorization(session);
		if (!http_fetch(session->http, &http, request->verified, arena, fetched, error))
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
