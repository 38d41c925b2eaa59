/* The registry protocol and its faults, against servers that the test runs. */
#include <string.h>

#include "base/limits.h"
#include "support/archives.h"
#include "support/loading.h"
#include "support/mock_registry.h"
#include "support/scratch.h"
#include "support/suite.h"

#define PLAIN .options.plain_http = true
#define serve(...) mock_registry_start(MOCK_HTTP, (struct mock_registry){.layout = sample_layout(), __VA_ARGS__})

static const char *sample_layout(void)
{
	return recipe_layout(sample_recipe(CPU_AMD64));
}

static bool is_large_layer(const struct mock_reply *reply)
{
	return reply->body.size > 100000;
}

START_TEST(reads_by_tag_and_by_digest)
{
	struct mock_registry *registry = serve();
	const char *name = test_printf("%s/team/app", registry->server->address);
	const struct inventory *inventory = must_load(test_printf("%s:v1", name), PLAIN);
	const char *digest = test_printf("%s", inventory->image.digest);

	assert_sample(inventory, SOURCE_REGISTRY);
	ck_assert_str_eq(digest, must_load(registry->layout)->image.digest);
	ck_assert_uint_eq(mock_seen(registry->server, "GET"), 5);
	ck_assert_uint_eq(mock_seen(registry->server, "application/vnd.oci.image.index.v1+json"), 1);
	assert_sample(must_load(test_printf("registry:%s:gone@%s", name, digest), PLAIN), SOURCE_REGISTRY);
	must_fail(ERROR_NOT_FOUND, "no such tag \"latest\"", name, PLAIN);
}
END_TEST

/* As in Docker and go-containerregistry. */
START_TEST(a_registry_on_loopback_need_not_have_tls)
{
	struct mock_registry *registry = serve();

	setenv("CUDAFIT_TIMEOUT", "5", 1);
	mock_drop_connections(registry->server, 2);
	assert_sample(must_load(registry->reference), SOURCE_REGISTRY);
	mock_drop_connections(registry->server, 99);
	must_fail(ERROR_NETWORK, "--plain-http", registry->reference);
}
END_TEST

static void misstate_digests(const struct mock_request *request, struct mock_reply *reply,
			     struct mock_registry *registry)
{
	text_clear(&reply->headers);
	mock_answer(reply, reply->status, "Docker-Content-Digest: sha256:%064d", 0);
}

/* As in go-containerregistry and skopeo. */
START_TEST(a_tag_is_not_held_to_the_digest_in_its_header)
{
	struct mock_registry *registry = serve(.quirk = misstate_digests);
	const char *digest = test_printf("%s", must_load(registry->layout)->image.digest);

	ck_assert_str_eq(must_load(registry->reference, PLAIN)->image.digest, digest);
}
END_TEST

START_TEST(quick_and_a_missing_platform_fetch_no_layer)
{
	const struct recipe *recipes[] = {sample_recipe(CPU_AMD64), sample_recipe(CPU_ARM64)};
	struct mock_registry *registry =
		mock_registry_start(MOCK_HTTP, (struct mock_registry){.layout = recipe_index_layout(recipes, 2)});
	const struct image *image = &must_load(registry->reference, CPU_PPC64LE, PLAIN)->image;

	ck_assert(image->platform_missing);
	ck_assert_str_eq(strings_join(test_arena(), &image->platforms, " "), "linux/amd64 linux/arm64");
	ck_assert_uint_eq(mock_seen(registry->server, "GET"), 1);
	image = &must_load(registry->reference, CPU_ARM64, PLAIN, .options.quick = true)->image;
	ck_assert(image->metadata_only && image->layers.count == 3);
	ck_assert_str_eq(image->architecture, "arm64");
	ck_assert_uint_eq(mock_seen(registry->server, "/blobs/"), 1);
}
END_TEST

START_TEST(a_rebuilt_image_costs_only_its_new_layer)
{
	struct recipe *recipe = sample_recipe(CPU_AMD64);
	const char *cache = scratch_folder();

	must_load(recipe_layout(recipe), .options.cache_dir = cache);
	recipe_step(recipe, "COPY . .");
	recipe_text(recipe, "/new", "new");
	struct mock_registry *registry =
		mock_registry_start(MOCK_HTTP, (struct mock_registry){.layout = recipe_layout(recipe)});

	assert_sample_files(must_load(registry->reference, PLAIN, .options.cache_dir = cache));
	ck_assert_uint_eq(mock_seen(registry->server, "/blobs/"), 2);
	assert_sample_files(must_load(registry->reference, PLAIN, .options.cache_dir = cache));
	ck_assert_uint_eq(mock_seen(registry->server, "/blobs/"), 3);
}
END_TEST

START_TEST(the_documents_of_later_images_are_fetched_with_the_first)
{
	const struct recipe *recipes[] = {sample_recipe(CPU_AMD64), sample_recipe(CPU_ARM64)};
	struct mock_registry *registry =
		mock_registry_start(MOCK_HTTP, (struct mock_registry){.layout = recipe_index_layout(recipes, 2)});
	struct error error;
	struct ingest *ingest = ingest_new(&(struct ingest_options){.plain_http = true, .no_cache = true}, &error);
	struct strings images = {0};

	for (int i = 0; i < 5; i++)
		vec_push(test_arena(), &images,
			 test_printf("%s/app%d:%s", registry->server->address, i, i == 3 ? "gone" : "v1"));
	ingest_prefetch(ingest, &images);
	vec_each(image, &images) {
		for (size_t i = 0; i < ARRAY_LENGTH(recipes); i++) {
			const struct inventory *found = ingest_peek(ingest, *image, i ? CPU_ARM64 : CPU_AMD64, &error);

			ck_assert_str_eq(found ? found->image.architecture : error_kind_name(error.kind),
					 strstr(*image, "gone") ? error_kind_name(ERROR_NOT_FOUND)
					 : i                    ? "arm64"
								: "amd64");
		}
		/* Four indexes with two manifests and two configs each, and the missing tag. */
		ck_assert_uint_eq(mock_seen(registry->server, "GET"), 4 * 5 + 1);
		ingest_release(ingest);
	}
	assert_sample(ingest_image(ingest, images.items[1], CPU_AMD64, &error), SOURCE_REGISTRY);
	ingest_free(ingest);
}
END_TEST

static void break_off(const struct mock_request *request, struct mock_reply *reply, struct mock_registry *registry)
{
	(void)request;
	if (is_large_layer(reply) && (*(const enum mock_ending *)registry->context == MOCK_CUT || !registry->count++)) {
		reply->ending = *(const enum mock_ending *)registry->context;
		reply->sent = 100000;
	}
}

START_TEST(a_broken_or_stalled_download_resumes)
{
	static const enum mock_ending endings[] = {MOCK_CUT, MOCK_STALL, MOCK_HANG_UP, MOCK_TRICKLE};
	static const size_t resumes[] = {12, 1, 0, 1};
	struct mock_registry *registry = serve(.quirk = break_off, .context = &endings[_i]);
	bool needs_time_out = endings[_i] == MOCK_STALL || endings[_i] == MOCK_TRICKLE;

	if (needs_time_out)
		setenv("CUDAFIT_TIMEOUT", "2", 1);
	assert_sample(must_load(registry->reference, PLAIN), SOURCE_REGISTRY);
	size_t seen = mock_seen(registry->server, "Range: bytes=");

	/* On a busy machine, a sound connection may reach so short a time-out too. */
	ck_assert_msg(needs_time_out ? seen >= resumes[_i] : seen == resumes[_i], "it resumed %zu times", seen);
}
END_TEST

/* `context` is the status for a request with a range: 200 sends it all again, and 206 claims a wrong start. */
static void mishandle_ranges(const struct mock_request *request, struct mock_reply *reply,
			     struct mock_registry *registry)
{
	const char *range = mock_header(request, "Range");

	if (range) {
		size_t from = strtoul(range + strlen("bytes="), NULL, 10);

		reply->body = (struct bytes){reply->body.data - from, reply->body.size + from};
		text_clear(&reply->headers);
		mock_answer(reply, *(const unsigned *)registry->context, "Content-Range: bytes 0-1/2");
	} else if (is_large_layer(reply)) {
		reply->ending = MOCK_CUT;
		reply->sent = 70001;
	}
}

START_TEST(a_server_without_ranges_is_read_again)
{
	static const unsigned whole = 200, partial = 206;

	assert_sample(must_load(serve(.quirk = mishandle_ranges, .context = &whole)->reference, PLAIN),
		      SOURCE_REGISTRY);
	must_fail(ERROR_NETWORK, "wrong place", serve(.quirk = mishandle_ranges, .context = &partial)->reference,
		  PLAIN);
}
END_TEST

struct fault {
	const char *in_target;
	unsigned status;
	enum error_kind kind;
	const char *header;
	enum mock_ending ending;
	unsigned times; /* 0: always */
	const char *words;
};

static const struct fault faults[] = {
	{"/manifests/", 429, .header = "Retry-After: 1", .times = 1},
	{"/blobs/", 429, .header = "Retry-After: Thu, 01 Jan 2015 00:00:00 GMT", .times = 2},
	{"/blobs/", 503, .times = 2},
	{"/blobs/", 522, .times = 1},
	{"/manifests/", 499, .times = 1},
	{"/manifests/", 401, .times = 1},
	{"/blobs/", 401, .times = 3},
	{"/manifests/", .ending = MOCK_TRICKLE, .times = 1},
	{"/blobs/", .ending = MOCK_TRICKLE, .kind = ERROR_NETWORK, .words = "bytes a second"},
	{"/manifests/", .ending = MOCK_CUT, .times = 1},
	{"/manifests/", 429, .header = "Retry-After: 3600", .kind = ERROR_NETWORK, .words = "Retry-After 3600"},
	{"/manifests/", 429, .header = "ratelimit-limit: 100;w=21600", .kind = ERROR_NETWORK, .words = "100;w=21600"},
	{"/manifests/", 429, .header = "Retry-After:\r\n 3600", .kind = ERROR_NETWORK, .words = "Retry-After 3600"},
	{"/manifests/", 302, .header = "Note: a\r\n\tLocation: v1", .kind = ERROR_NETWORK, .words = "status 302"},
	{"/manifests/", 500, .kind = ERROR_NETWORK, .words = "status 500"},
	{"/manifests/", 403, .kind = ERROR_DENIED, .words = "docker login"},
	{"/manifests/", .ending = MOCK_SILENCE, .kind = ERROR_NETWORK, .words = "sent nothing for 1 s"},
	{"/manifests/", .ending = MOCK_ENDLESS, .kind = ERROR_LIMIT, .words = "larger than the limit"},
	{"/manifests/", .ending = MOCK_ENDLESS_HEADERS, .kind = ERROR_LIMIT, .words = "of headers"},
	{"/manifests/", 307, .header = "Location: v1", .kind = ERROR_LIMIT, .words = "redirects more than"},
	{"/blobs/", .ending = MOCK_ENDLESS, .kind = ERROR_DAMAGED, .words = "longer than"},
	{"/blobs/", .ending = MOCK_CUT, .kind = ERROR_NETWORK, .words = "127.0.0.1"},
	{"/blobs/", 404, .kind = ERROR_NOT_FOUND, .words = "no such blob"},
	{"/blobs/", 302, .header = "Location: file:///nonexistent", .kind = ERROR_NETWORK, .words = "not a valid HTTP"},
};

static void misbehave(const struct mock_request *request, struct mock_reply *reply, struct mock_registry *registry)
{
	const struct fault *fault = registry->context;

	if (!strstr(request->target, fault->in_target) || (fault->times && registry->count++ >= fault->times))
		return;
	mock_answer(reply, fault->status ? fault->status : reply->status, fault->header ? "%s" : NULL, fault->header);
	reply->ending = fault->ending;
}

START_TEST(a_fault_is_outlived_or_named)
{
	const struct fault *fault = &faults[_i];
	struct mock_registry *registry = serve(.quirk = misbehave, .context = fault);

	setenv("CUDAFIT_TIMEOUT", fault->ending == MOCK_SILENCE || fault->ending == MOCK_TRICKLE ? "1" : "2", 1);
	if (fault->kind)
		must_fail(fault->kind, fault->words, registry->reference, PLAIN);
	else
		assert_sample(must_load(registry->reference, PLAIN), SOURCE_REGISTRY);
	ck_assert_uint_le(mock_seen(registry->server, "GET"), LIMIT_REDIRECTS + 1);
}
END_TEST

static void go_down(const struct mock_request *request, struct mock_reply *reply, struct mock_registry *registry)
{
	if (is_large_layer(reply) && !registry->count++) {
		reply->ending = MOCK_CUT;
		reply->sent = 100000;
		mock_outage(registry->server, 200);
	}
}

START_TEST(an_outage_is_outlived)
{
	struct mock_registry *registry = serve(.quirk = _i ? go_down : NULL);

	if (!_i)
		mock_outage(registry->server, 200);
	assert_sample(must_load(registry->reference, PLAIN), SOURCE_REGISTRY);
	ck_assert_uint_eq(mock_seen(registry->server, "Range: bytes=100000-"), (size_t)_i);
}
END_TEST

static void break_next_handshake(const struct mock_request *request, struct mock_reply *reply,
				 struct mock_registry *registry)
{
	if (registry->count++ < 3)
		mock_drop_connections(registry->server, 1);
}

START_TEST(a_broken_handshake_is_tried_again)
{
	struct mock_registry *registry = mock_registry_start(
		MOCK_HTTPS, (struct mock_registry){.layout = sample_layout(), .quirk = break_next_handshake});

	setenv("SSL_CERT_FILE", registry->server->certificate, 1);
	setenv("CUDAFIT_TIMEOUT", "10", 1);
	mock_drop_connections(registry->server, 1);
	assert_sample(must_load(registry->reference), SOURCE_REGISTRY);
}
END_TEST

static void tamper(const struct mock_request *request, struct mock_reply *reply, struct mock_registry *registry)
{
	if (registry->context ? strstr(request->target, registry->context) != NULL : is_large_layer(reply))
		((char *)reply->body.data)[registry->context ? reply->body.size / 2 : 4] ^= 1;
}

START_TEST(changed_bytes_are_neither_accepted_nor_cached)
{
	static const char *const targets[] = {"/manifests/", "/blobs/", NULL};
	const char *cache = scratch_folder();
	struct mock_registry *registry = serve(.quirk = tamper, .context = targets[_i]);
	const char *pinned = test_printf("%s@%s", registry->reference, must_load(registry->layout)->image.digest);

	for (int again = 0; again < 2; again++)
		must_fail(ERROR_DAMAGED, "digest mismatch", pinned, PLAIN, .options.cache_dir = cache);
}
END_TEST

START_TEST(the_addresses_in_a_manifest_are_not_followed)
{
	struct mock_registry *elsewhere = serve();
	const char *folder = scratch_folder();
	const char *manifest = test_printf(
		"{\"config\":{%s},\"layers\":[{\"digest\":\"sha256:%064d\",\"size\":1,\"urls\":[\"http://%s/x\"]}]}",
		layout_blob(folder, bytes_of("{}")), 0, elsewhere->server->address);

	layout_index(folder, test_printf("{%s}", layout_blob(folder, bytes_of(manifest))));
	must_fail(ERROR_UNSUPPORTED, "not followed",
		  mock_registry_start(MOCK_HTTP, (struct mock_registry){.layout = folder})->reference, PLAIN);
	ck_assert_uint_eq(mock_seen(elsewhere->server, ""), 0);
}
END_TEST

/* `context` is the link on the second page, if any. */
static void list_tags(const struct mock_request *request, struct mock_reply *reply, struct mock_registry *registry)
{
	const char *page = "{\"tags\":[\"b\",null,\"sha256:00\",\"a\"]}";

	if (string_equal(request->target, "/v2/team/app/tags/list")) {
		mock_answer(reply, 200, "Link: </x>; rel=\"prev\", </v2/team/app/tags/list?n=2&last=a>; rel=\"next\"");
	} else if (string_equal(request->target, "/v2/team/app/tags/list?n=2&last=a")) {
		mock_answer(reply, 200, registry->context ? "Link: <%s>; rel=next" : NULL,
			    (const char *)registry->context);
		page = "{\"tags\":[\"a\",\"c\"]}";
	}
	reply->body = (struct bytes){page, strlen(page)};
}

START_TEST(tags_are_read_page_by_page)
{
	struct mock_registry *elsewhere = serve();
	const char *const links[] = {NULL, "list?n=2&last=a", test_printf("http://%s/", elsewhere->server->address)};
	const char *const results[] = {"b a c", "form a loop", "another server"};
	struct mock_registry *registry = serve(.quirk = list_tags, .context = links[_i]);
	struct strings tags = {0};
	struct error error;
	struct ingest *ingest = ingest_new(&(struct ingest_options){.plain_http = true}, &error);
	bool listed =
		ingest_tags(ingest, test_printf("%s/team/app", registry->server->address), test_arena(), &tags, &error);

	ck_assert_ptr_nonnull(strstr(listed ? strings_join(test_arena(), &tags, " ") : error.message, results[_i]));
	ck_assert_uint_eq(mock_seen(elsewhere->server, ""), 0);
	ingest_free(ingest);
}
END_TEST

/* As in Go's net/http. Only the proxy is given the name, which is reserved and has no address. */
START_TEST(a_proxy_is_used_except_for_loopback)
{
	struct mock_registry *proxy = serve(), *registry = serve();

	setenv(_i ? "http_proxy" : "HTTP_PROXY", test_printf("http://%s", proxy->server->address), 1);
	assert_sample(must_load(registry->reference, PLAIN), SOURCE_REGISTRY);
	ck_assert_uint_eq(mock_seen(proxy->server, ""), 0);
	assert_sample(must_load("docker://registry.invalid/team/app:v1", PLAIN), SOURCE_REGISTRY);
	ck_assert_uint_eq(mock_seen(proxy->server, "GET http://registry.invalid/"), 5);
}
END_TEST

static void need_certificate(const struct mock_request *request, struct mock_reply *reply,
			     struct mock_registry *registry)
{
	(void)registry;
	if (!request->client_certificate)
		reply->status = 403;
}

START_TEST(certificates_are_checked_and_shown)
{
	struct mock_registry *registry = mock_registry_start(
		MOCK_HTTPS, (struct mock_registry){.layout = sample_layout(), .quirk = need_certificate});
	const struct mock_server *server = registry->server;
	const char *folder = test_printf("%s/.config/containers/certs.d/%s", getenv("HOME"), server->address);

	must_fail(ERROR_NETWORK, "SSL_CERT_FILE", registry->reference);
	setenv("SSL_CERT_FILE", server->certificate, 1);
	must_fail(ERROR_DENIED, "denies access", registry->reference);
	unsetenv("SSL_CERT_FILE");
	scratch_write(folder, "ca.crt", bytes_read(server->certificate));
	scratch_write(folder, "me.cert", bytes_read(server->certificate));
	scratch_write(folder, "me.key", bytes_read(server->key));
	assert_sample(must_load(registry->reference), SOURCE_REGISTRY);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("registry", &tests);

	tcase_add_checked_fixture(tests, loading_isolate, NULL);
	tcase_add_test(tests, reads_by_tag_and_by_digest);
	tcase_add_test(tests, a_registry_on_loopback_need_not_have_tls);
	tcase_add_test(tests, a_tag_is_not_held_to_the_digest_in_its_header);
	tcase_add_test(tests, quick_and_a_missing_platform_fetch_no_layer);
	tcase_add_test(tests, a_rebuilt_image_costs_only_its_new_layer);
	tcase_add_test(tests, the_documents_of_later_images_are_fetched_with_the_first);
	tcase_add_loop_test(tests, a_broken_or_stalled_download_resumes, 0, 4);
	tcase_add_test(tests, a_server_without_ranges_is_read_again);
	tcase_add_loop_test(tests, a_fault_is_outlived_or_named, 0, ARRAY_LENGTH(faults));
	tcase_add_loop_test(tests, an_outage_is_outlived, 0, 2);
	tcase_add_test(tests, a_broken_handshake_is_tried_again);
	tcase_add_loop_test(tests, changed_bytes_are_neither_accepted_nor_cached, 0, 3);
	tcase_add_test(tests, the_addresses_in_a_manifest_are_not_followed);
	tcase_add_loop_test(tests, tags_are_read_page_by_page, 0, 3);
	tcase_add_loop_test(tests, a_proxy_is_used_except_for_loopback, 0, 2);
	tcase_add_test(tests, certificates_are_checked_and_shown);
	return suite;
}
