/* One error object, which gains context on its way up. What can fail takes it last and returns false or NULL. */
#pragma once

#include "base/memory.h"

enum error_kind {
	ERROR_NONE,
	ERROR_USAGE,       /* bad arguments, policy or host */
	ERROR_NOT_FOUND,   /* no such file, image or tag */
	ERROR_DENIED,      /* credentials or permissions */
	ERROR_NETWORK,     /* a server could not be reached, or broke off */
	ERROR_IO,          /* a local read or write failed */
	ERROR_DAMAGED,     /* malformed, cut short, or not what its digest says */
	ERROR_UNSUPPORTED, /* recognised, but not something we read */
	ERROR_LIMIT,       /* past a limit of limits.h */
};

struct error {
	enum error_kind kind;
	char message[1024]; /* one line, no full stop; may hold text from an image, so escape it for display */
};

void error_format(struct error *error, enum error_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void error_format_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_prepend(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_failed(void)
{
	return false;
}

/* The same three as expressions that are false, for `return error_set(...)`. */
#define error_set(...) (error_format(__VA_ARGS__), error_failed())
/* "CONTEXT: reason", with the kind and reason that errno gives. */
#define error_errno(...) (error_format_errno(__VA_ARGS__), error_failed())
/* Puts "CONTEXT: " before the message. */
#define error_wrap(...) (error_prepend(__VA_ARGS__), error_failed())

/* The name used in JSON. */
const char *error_kind_name(enum error_kind kind);
