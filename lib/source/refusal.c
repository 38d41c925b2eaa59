/* What to tell the user when a registry says no. */
#include <string.h>

#include "base/limits.h"
#include "source/session.h"

bool session_denied(const struct session *session, struct error *error)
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

bool session_refusal(const struct session *session, const struct fetched *fetched, const char *subject,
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
	json_auto_t *answer = json_parse(body.bytes, body.length, &ignored);
	const json_t *first = json_array_get(json_object_get(answer, "errors"), 0);
	const char *message = json_text(first, "message");

	if (status == 404 && string_equal(json_text(first, "code"), "NAME_UNKNOWN"))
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
