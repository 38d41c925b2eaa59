/* What every builder shares. All that they return lives until the test's process ends, and a mistake ends it. */
#pragma once

#include "base/text.h"
#include "base/vec.h"

/* Zeroed, it is empty. */
struct bytes {
	const char *data;
	size_t size;
};

/* For the test's main thread only. */
struct arena *test_arena(void);
#define test_printf(...) arena_printf(test_arena(), __VA_ARGS__)
_Noreturn void test_abort(const char *format, ...) PRINTF_LIKE(1, 2);

/* The words of a list such as "libc.so.6 libm.so.6". NULL has none. */
struct strings test_words(const char *list);

struct bytes bytes_of(const char *string);
/* Empties `text`. */
struct bytes bytes_take(struct text *text);
struct bytes bytes_join(struct bytes first, struct bytes second);
/* A NUL follows the last byte. */
struct bytes bytes_read(const char *path);
struct bytes bytes_gzip(struct bytes plain);
struct bytes bytes_zstd(struct bytes plain);
/* "sha256:..." */
const char *bytes_digest(struct bytes bytes);

/* Adds zeros up to the next multiple of `alignment`. */
void pad_text(struct text *text, size_t alignment);
