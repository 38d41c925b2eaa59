/* Basic authentication, and the token protocol of the distribution project. */
#include <string.h>

#include "base/limits.h"
#include "source/session.h"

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

static bool ask_for_token(const struct session *session, const struct challenge *latest, enum token_method method,
			  struct watch *watch, struct arena *arena, struct fetched *fetched, struct error *error)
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
	struct http_request request = session_plain_request(session, url, watch);

	if (method == TOKEN_POST)
		request.form = arena_printf(arena, "grant_type=refresh_token&client_id=cudafit&%s&refresh_token=%s",
					    query, url_escape(arena, credentials->identity_token));
	else if (credentials->basic)
		request.authorization = arena_printf(arena, "Basic %s", credentials->basic);
	return fetch(session->http, &request, false, arena, fetched, error);
}

static bool fetch_token(struct session *session, const struct challenge *latest, struct watch *watch,
			struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	enum token_method method = session->credentials.identity_token ? TOKEN_POST : TOKEN_GET;
	struct fetched fetched;

	if (!ask_for_token(session, latest, method, watch, arena, &fetched, error))
		return false;
	if (method == TOKEN_POST && (fetched.reply->status == 404 || fetched.reply->status == 405)) {
		http_reply_cleanup(&fetched.reply);
		if (!ask_for_token(session, latest, TOKEN_GET, watch, arena, &fetched, error))
			return false;
	}
	auto_reply struct http_reply *reply = fetched.reply;

	if (reply->status == 400 || reply->status == 401 || reply->status == 403)
		return session_denied(session, error);
	/* Its words are left out, as it might repeat what it was sent. */
	if (reply->status != 200)
		return error_set(error, ERROR_NETWORK, "the token service at %s answered with status %u",
				 fetched.url.host, reply->status);
	json_auto_t *answer = json_read(&reply->body, LIMIT_REPLY_SIZE, error);

	if (!answer)
		return error_wrap(error, "the token from %s", fetched.url.host);
	const char *token = json_text(answer, "token") ? json_text(answer, "token") : json_text(answer, "access_token");

	if (!token)
		return error_set(error, ERROR_NETWORK, "the token service at %s sent no token", fetched.url.host);
	return set_authorization(session, "Bearer", token, error);
}

bool session_log_in(struct session *session, const struct challenge *challenge, struct watch *watch,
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
		return fetch_token(session, challenge, watch, error);
	if (challenge->scheme != AUTH_BASIC || !session->credentials.basic || session->authorization)
		return session_denied(session, error);
	return set_authorization(session, "Basic", session->credentials.basic, error);
}
