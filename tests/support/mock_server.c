#include "support/mock_server.h"

#include <arpa/inet.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "support/scratch.h"

struct server {
	struct mock_server public;
	atomic_int listener, to_drop;
	unsigned outage_milliseconds;
	SSL_CTX *tls;
	mock_handler *handler;
	void *context;
	pthread_mutex_t lock; /* guards the handler and all below */
	struct arena *arena;
	struct strings seen;
};

struct connection {
	struct server *server;
	int socket;
	SSL *tls;
};

static atomic_uint tls_connections;

const char *mock_header(const struct mock_request *request, const char *name)
{
	size_t length = strlen(name);

	vec_each(line, &request->headers)
		if (strncasecmp(*line, name, length) == 0 && string_starts(*line + length, ": "))
			return *line + length + 2;
	return NULL;
}

void mock_answer(struct mock_reply *reply, unsigned status, const char *format, ...)
{
	va_list arguments;

	reply->status = status;
	if (!format)
		return;
	va_start(arguments, format);
	text_printf(&reply->headers, "%s\r\n", arena_vprintf(reply->arena, format, arguments));
	va_end(arguments);
}

size_t mock_seen(const struct mock_server *server, const char *part)
{
	struct server *self = (struct server *)server;
	size_t count = 0;

	pthread_mutex_lock(&self->lock);
	vec_each(request, &self->seen)
		count += strstr(*request, part) != NULL;
	pthread_mutex_unlock(&self->lock);
	return count;
}

static bool receive(const struct connection *connection, struct text *into)
{
	char buffer[4096];
	ssize_t got = connection->tls ? SSL_read(connection->tls, buffer, sizeof(buffer))
				      : read(connection->socket, buffer, sizeof(buffer));

	if (got > 0)
		text_append(into, buffer, (size_t)got);
	return got > 0;
}

static bool transmit(const struct connection *connection, const char *bytes, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t wrote = connection->tls ? SSL_write(connection->tls, bytes + done, (int)(size - done))
						: write(connection->socket, bytes + done, size - done);

		if (wrote <= 0)
			return false;
		done += (size_t)wrote;
	}
	return true;
}

static bool read_request(const struct connection *connection, struct arena *arena, struct mock_request *request)
{
	auto_text struct text text = {0};

	/* A TLS greeting to a plain server never brings a blank line. */
	while (!strstr(text_string(&text), "\r\n\r\n"))
		if (!receive(connection, &text) || text.bytes[0] < 'A')
			return false;
	size_t head = (size_t)(strstr(text_string(&text), "\r\n\r\n") - text.bytes);

	request->headers = strings_split(arena, arena_bytes(arena, text.bytes, head), "\r\n");
	struct strings words = strings_split(arena, request->headers.items[0], " ");
	const char *length = mock_header(request, "Content-Length");

	while (length && text.length < head + 4 + strtoul(length, NULL, 10))
		if (!receive(connection, &text))
			return false;
	request->method = words.items[0];
	request->target = words.items[words.count > 1];
	request->body_size = text.length - head - 4;
	request->body = arena_bytes(arena, text.bytes + head + 4, request->body_size);
	X509 *shown = connection->tls ? SSL_get_peer_certificate(connection->tls) : NULL;

	request->client_certificate = shown != NULL;
	X509_free(shown);
	return true;
}

static void write_reply(const struct connection *connection, const struct mock_reply *reply)
{
	static const char filler[] = "X-Filler: 0123456789012345678901234567890123456789\r\n";
	bool partial = reply->ending == MOCK_CUT || reply->ending == MOCK_STALL || reply->ending == MOCK_TRICKLE;
	auto_text struct text out = {0};

	text_printf(&out, "HTTP/1.1 %u Mock\r\nConnection: close\r\n%s", reply->status, text_string(&reply->headers));
	if (reply->chunked)
		text_printf(&out, "Transfer-Encoding: chunked\r\n\r\n%zx\r\n", reply->body.size);
	else if (reply->ending == MOCK_ENDLESS)
		text_add(&out, "\r\n");
	else if (reply->ending != MOCK_ENDLESS_HEADERS)
		text_printf(&out, "Content-Length: %zu\r\n\r\n", reply->body.size);
	text_append(&out, reply->body.data, partial ? reply->sent : reply->body.size);
	if (reply->chunked && !partial)
		text_add(&out, "\r\n0\r\n\r\n");
	if (reply->ending != MOCK_SILENCE && reply->ending != MOCK_HANG_UP)
		transmit(connection, out.bytes, out.length);
	for (size_t at = reply->sent;
	     reply->ending == MOCK_TRICKLE && at < reply->body.size && transmit(connection, reply->body.data + at, 1);
	     at++)
		usleep(20000);
	while (reply->ending == MOCK_ENDLESS && transmit(connection, reply->body.data, reply->body.size))
		;
	while (reply->ending == MOCK_ENDLESS_HEADERS && transmit(connection, filler, strlen(filler)))
		;
	while ((reply->ending == MOCK_STALL || reply->ending == MOCK_SILENCE) && receive(connection, &out))
		;
}

static void serve(struct connection *connection)
{
	struct server *server = connection->server;
	auto_arena struct arena *arena = arena_new();
	struct mock_reply reply = {.arena = arena, .status = 404};
	struct mock_request request;

	if (server->tls) {
		tls_connections++;
		connection->tls = SSL_new(server->tls);
		SSL_set_fd(connection->tls, connection->socket);
	}
	if ((!server->tls || SSL_accept(connection->tls) == 1) && read_request(connection, arena, &request)) {
		pthread_mutex_lock(&server->lock);
		vec_push(server->arena, &server->seen, strings_join(server->arena, &request.headers, "\n"));
		server->handler(&request, &reply, server->context);
		pthread_mutex_unlock(&server->lock);
		if (string_equal(request.method, "HEAD"))
			reply.body.size = 0;
		write_reply(connection, &reply);
	}
	text_free(&reply.headers);
	if (connection->tls) {
		SSL_free(connection->tls);
		OPENSSL_thread_stop();
		tls_connections--;
	}
	close(connection->socket);
}

static void start_thread(void *(*run)(void *), void *context)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, run, context) != 0)
		test_abort("cannot start a server's thread");
	pthread_detach(thread);
}

/* Serves one connection, after starting the thread that takes the next. */
static void *accept_one(void *context)
{
	struct server *server = context;
	struct connection connection = {server, accept4(server->listener, NULL, NULL, SOCK_CLOEXEC)};

	if (connection.socket >= 0) {
		start_thread(accept_one, server);
		if (server->to_drop-- > 0)
			close(connection.socket);
		else
			serve(&connection);
	}
	return NULL;
}

void mock_drop_connections(const struct mock_server *server, int count)
{
	((struct server *)server)->to_drop = count;
}

static void *end_outage(void *context)
{
	struct server *server = context;

	usleep(server->outage_milliseconds * 1000);
	if (listen(server->listener, SOMAXCONN) != 0)
		test_abort("cannot listen again");
	return accept_one(server);
}

/* A second socket keeps the port meanwhile, so that no other program can get it. */
void mock_outage(const struct mock_server *server, unsigned milliseconds)
{
	struct server *self = (struct server *)server;
	struct sockaddr_in port;
	socklen_t size = sizeof(port);
	int on = 1, old = self->listener, next = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	setsockopt(next, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
	setsockopt(next, SOL_SOCKET, SO_REUSEPORT, &on, sizeof(on));
	if (getsockname(old, (struct sockaddr *)&port, &size) != 0 || bind(next, (struct sockaddr *)&port, size) != 0)
		test_abort("cannot keep the port");
	self->listener = next;
	self->outage_milliseconds = milliseconds;
	shutdown(old, SHUT_RDWR);
	start_thread(end_outage, self);
}

static EVP_PKEY *make_key(void)
{
	EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_id(EVP_PKEY_EC, NULL);
	EVP_PKEY *key = NULL;

	EVP_PKEY_keygen_init(context);
	EVP_PKEY_CTX_set_ec_paramgen_curve_nid(context, NID_X9_62_prime256v1);
	EVP_PKEY_keygen(context, &key);
	EVP_PKEY_CTX_free(context);
	return key;
}

static X509 *make_certificate(EVP_PKEY *key, const char *name)
{
	X509 *certificate = X509_new();
	X509_EXTENSION *names = X509V3_EXT_conf_nid(NULL, NULL, NID_subject_alt_name, "IP:127.0.0.1");

	X509_set_version(certificate, 2);
	X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
	X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
	X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC, (const unsigned char *)name,
				   -1, -1, 0);
	X509_set_issuer_name(certificate, X509_get_subject_name(certificate));
	X509_set_pubkey(certificate, key);
	X509_add_ext(certificate, names, -1);
	X509_sign(certificate, key, EVP_sha256());
	X509_EXTENSION_free(names);
	return certificate;
}

/* Takes over the BIO. */
static const char *save_pem(BIO *pem)
{
	char *bytes;
	size_t size = (size_t)BIO_get_mem_data(pem, &bytes);
	const char *path = scratch_file("server.pem", (struct bytes){bytes, size});

	BIO_free(pem);
	return path;
}

static int accept_any_client(int valid, X509_STORE_CTX *context)
{
	(void)valid;
	(void)context;
	return 1;
}

/* A connection's thread may still be at work when the test ends, and OpenSSL tidies up at exit. */
static void await_tls_connections(void)
{
	for (int waited = 0; tls_connections && waited < 10000; waited++)
		usleep(1000);
}

static void set_up_tls(struct server *server)
{
	EVP_PKEY *key = make_key();
	X509 *certificate = make_certificate(key, server->public.address);
	BIO *certificate_pem = BIO_new(BIO_s_mem()), *key_pem = BIO_new(BIO_s_mem());

	server->tls = SSL_CTX_new(TLS_server_method());
	if (SSL_CTX_use_certificate(server->tls, certificate) != 1 || SSL_CTX_use_PrivateKey(server->tls, key) != 1)
		test_abort("cannot make a certificate");
	if (atexit(await_tls_connections) != 0)
		test_abort("atexit");
	SSL_CTX_set_verify(server->tls, SSL_VERIFY_PEER, accept_any_client);
	SSL_CTX_set_num_tickets(server->tls, 0);
	PEM_write_bio_X509(certificate_pem, certificate);
	PEM_write_bio_PrivateKey(key_pem, key, NULL, NULL, 0, NULL, NULL);
	server->public.certificate = save_pem(certificate_pem);
	server->public.key = save_pem(key_pem);
	X509_free(certificate);
	EVP_PKEY_free(key);
}

static bool bind_listener(struct server *server, bool local)
{
	struct sockaddr_un path = {.sun_family = AF_UNIX};
	struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t size = sizeof(port);

	server->listener = socket(local ? AF_UNIX : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (local) {
		server->public.address = test_printf("%s/socket", scratch_folder());
		snprintf(path.sun_path, sizeof(path.sun_path), "%s", server->public.address);
		return bind(server->listener, (struct sockaddr *)&path, sizeof(path)) == 0;
	}
	if (bind(server->listener, (struct sockaddr *)&port, size) != 0 ||
	    getsockname(server->listener, (struct sockaddr *)&port, &size) != 0)
		return false;
	/* For mock_outage(). Only now, so that the port is not one that another server has. */
	setsockopt(server->listener, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int));
	server->public.address = test_printf("127.0.0.1:%u", ntohs(port.sin_port));
	return true;
}

const struct mock_server *mock_server_start(enum mock_transport transport, mock_handler *handler, void *context)
{
	struct server *server = arena_object(test_arena(), struct server);

	*server = (struct server){.handler = handler, .context = context, .arena = arena_new()};
	pthread_mutex_init(&server->lock, NULL);
	signal(SIGPIPE, SIG_IGN);
	if (!bind_listener(server, transport == MOCK_UNIX) || listen(server->listener, SOMAXCONN) != 0)
		test_abort("cannot listen");
	if (transport == MOCK_HTTPS)
		set_up_tls(server);
	start_thread(accept_one, server);
	return &server->public;
}
