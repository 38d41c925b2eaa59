#include "support/bytes.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/file.h"

struct arena *test_arena(void)
{
	static struct arena *arena;

	if (!arena)
		arena = arena_new();
	return arena;
}

void test_abort(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fprintf(stderr, "test set-up failed: %s\n", arena_vprintf(test_arena(), format, arguments));
	va_end(arguments);
	exit(EXIT_FAILURE);
}

struct strings test_words(const char *list)
{
	struct strings pieces = strings_split(test_arena(), list ? list : "", " ");
	struct strings words = {0};

	vec_each(piece, &pieces)
		if (**piece)
			vec_push(test_arena(), &words, *piece);
	return words;
}

struct bytes bytes_of(const char *string)
{
	return (struct bytes){arena_string(test_arena(), string), strlen(string)};
}

struct bytes bytes_take(struct text *text)
{
	struct bytes bytes = {arena_bytes(test_arena(), text_string(text), text->length), text->length};

	text_clear(text);
	return bytes;
}

struct bytes bytes_join(struct bytes first, struct bytes second)
{
	auto_text struct text both = {0};

	text_append(&both, first.data, first.size);
	text_append(&both, second.data, second.size);
	return bytes_take(&both);
}

struct bytes bytes_read(const char *path)
{
	auto_text struct text text = {0};
	struct error error;

	if (!file_read(path, INT32_MAX, &text, &error))
		test_abort("%s", error.message);
	return bytes_take(&text);
}

struct bytes bytes_gzip(struct bytes plain)
{
	enum { GZIP_WINDOW = 16 + MAX_WBITS };
	z_stream stream = {.next_in = (const Bytef *)plain.data, .avail_in = (uInt)plain.size};

	if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
		test_abort("deflateInit2");
	stream.avail_out = (uInt)deflateBound(&stream, plain.size);
	char *packed = arena_alloc(test_arena(), stream.avail_out, 1);

	stream.next_out = (Bytef *)packed;
	if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
		test_abort("deflate");
	struct bytes result = {packed, stream.total_out};

	deflateEnd(&stream);
	return result;
}

struct bytes bytes_zstd(struct bytes plain)
{
	size_t room = ZSTD_compressBound(plain.size);
	char *packed = arena_alloc(test_arena(), room, 1);
	size_t size = ZSTD_compress(packed, room, plain.data, plain.size, 1);

	if (ZSTD_isError(size))
		test_abort("zstd: %s", ZSTD_getErrorName(size));
	return (struct bytes){packed, size};
}

const char *bytes_digest(struct bytes bytes)
{
	unsigned char sum[SHA256_DIGEST_LENGTH];
	auto_text struct text digest = {0};

	SHA256((const unsigned char *)bytes.data, bytes.size, sum);
	text_add(&digest, "sha256:");
	array_each(byte, sum)
		text_printf(&digest, "%02x", *byte);
	return bytes_take(&digest).data;
}

void pad_text(struct text *text, size_t alignment)
{
	while (text->length % alignment)
		text_append(text, "", 1);
}
