#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Context is cut short first, so that a long path cannot push the reason out of the message. */
enum { CONTEXT_LENGTH = 320 };

void error_format(struct error *error, enum error_kind kind, const char *format, ...)
{
	char message[sizeof(error->message)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	error->kind = kind;
	memcpy(error->message, message, strlen(message) + 1);
}

static PRINTF_LIKE(2, 0) void add_context(struct error *error, const char *format, va_list arguments)
{
	char context[CONTEXT_LENGTH];

	vsnprintf(context, sizeof(context), format, arguments);
	error_format(error, error->kind, "%s: %s", context, error->message);
}

static enum error_kind kind_of_errno(int number)
{
	if (number == ENOENT || number == ENOTDIR)
		return ERROR_NOT_FOUND;
	return number == EACCES || number == EPERM ? ERROR_DENIED : ERROR_IO;
}

void error_format_errno(struct error *error, const char *format, ...)
{
	int number = errno;
	char reason[128];
	va_list arguments;

	error_format(error, kind_of_errno(number), "%s", strerror_r(number, reason, sizeof(reason)));
	va_start(arguments, format);
	add_context(error, format, arguments);
	va_end(arguments);
}

void error_prepend(struct error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_context(error, format, arguments);
	va_end(arguments);
}

const char *error_kind_name(enum error_kind kind)
{
	static const char *const names[] = {
		[ERROR_NONE] = "none",           [ERROR_USAGE] = "usage",
		[ERROR_NOT_FOUND] = "not-found", [ERROR_DENIED] = "denied",
		[ERROR_NETWORK] = "network",     [ERROR_IO] = "io",
		[ERROR_DAMAGED] = "damaged",     [ERROR_UNSUPPORTED] = "unsupported",
		[ERROR_LIMIT] = "limit",
	};

	return names[kind];
}
