#include "registry/fetch.h"

#include <curl/curl.h>
#include <poll.h>
#include <sys/param.h>
#include <time.h>

#include "base/limits.h"

static bool wait_for(const struct io_context *io, uint64_t milliseconds, struct error *error)
{
	for (; milliseconds && !io->stopped; milliseconds -= MIN(milliseconds, IO_POLL_MILLISECONDS))
		poll(NULL, 0, (int)MIN(milliseconds, IO_POLL_MILLISECONDS));
	return io_running(io, error);
}

bool fetch_back_off(const struct http_request *request, unsigned attempt, struct error *error)
{
	/* 1, 2, 4 and 8 seconds, and less for someone who has set a short time-out. */
	uint64_t first = 1000 * (uint64_t)MIN(request->timeout_seconds, LIMIT_STALL_SECONDS) / LIMIT_STALL_SECONDS;

	return wait_for(request->io, attempt < 2 ? 0 : first << (attempt - 2), error);
}

/* In seconds; negative if the reply does not say. */
static long long retry_after(const struct http_reply *reply)
{
	const char *value = http_header(reply, "Retry-After", 0);

	if (!value || !*value)
		return -1;
	if (!value[strspn(value, "0123456789")])
		return strtoll(value, NULL, 10);
	time_t date = curl_getdate(value, NULL);

	return date < 0 ? -1 : MAX(date - time(NULL), 0);
}

static bool is_passing_trouble(unsigned status)
{
	return status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
}

static bool is_redirect(unsigned status)
{
	return (status >= 301 && status <= 303) || status == 307 || status == 308;
}

static struct http_reply *send_patiently(struct http *http, const struct http_request *request, struct error *error)
{
	for (unsigned attempt = 1;; attempt++) {
		enum http_failure failure;
		struct http_reply *reply = http_send(http, request, &failure, error);

		if (!reply && (failure != HTTP_BROKE_OFF || attempt >= LIMIT_FRUITLESS_ATTEMPTS))
			return NULL;
		long long seconds = reply ? retry_after(reply) : -1;

		if (reply && (!is_passing_trouble(reply->status) || attempt >= LIMIT_ATTEMPTS ||
			      seconds > LIMIT_RETRY_AFTER_SECONDS))
			return reply;
		http_reply_cleanup(&reply);
		if (!(seconds < 0 ? fetch_back_off(request, attempt + 1, error)
				  : wait_for(request->io, (uint64_t)seconds * 1000, error)))
			return NULL;
	}
}

static bool follow(const struct http_request *first, const char *location, bool verified, struct arena *arena,
		   struct http_request *next, struct error *error)
{
	struct url from = next->url, to;

	if (!url_resolve(arena, &from, location, &to, error))
		return error_wrap(error, "a redirect from %s", from.host);
	if (from.secure && !to.secure && !verified)
		return error_set(error, ERROR_NETWORK, "%s redirects to %s without TLS", from.host, to.host);
	*next = *first;
	next->url = to;
	if (!string_equal(to.origin, first->url.origin))
		next->authorization = next->form = next->trust.certificate = next->trust.key = NULL;
	return true;
}

bool http_fetch(struct http *http, const struct http_request *request, bool verified, struct arena *arena,
		struct fetched *fetched, struct error *error)
{
	struct http_request next = *request;

	for (unsigned hops = 0; hops <= LIMIT_REDIRECTS; hops++) {
		auto_reply struct http_reply *reply = send_patiently(http, &next, error);

		if (!reply)
			return false;
		const char *location = is_redirect(reply->status) ? http_header(reply, "Location", 0) : NULL;

		if (!location) {
			*fetched = (struct fetched){reply, next.url};
			reply = NULL;
			return true;
		}
		if (!follow(request, location, verified, arena, &next, error))
			return false;
	}
	return error_set(error, ERROR_LIMIT, "%s redirects more than the limit of %d times", request->url.host,
			 LIMIT_REDIRECTS);
}
