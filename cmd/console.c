#include "console.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/escape.h"
#include "report/layout.h"

enum {
	BAR_WIDTH = 24,
	USUAL_COLUMNS = 80,
	MEGABYTE = 1000000,
};

static const char erase_line[] = "\r\033[K";
static bool bar_shown;

void progress_clear(void)
{
	if (bar_shown)
		fputs(erase_line, stderr);
	bar_shown = false;
}

void print_message(const char *format, ...)
{
	auto_arena struct arena *arena = arena_new();
	va_list arguments;

	va_start(arguments, format);
	const char *message = arena_vprintf(arena, format, arguments);

	va_end(arguments);
	progress_clear();
	fprintf(stderr, "cudafit: %s\n", escape_text(arena, message));
}

static size_t terminal_columns(void)
{
	struct winsize size;

	return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

void progress_draw(const struct ingest_progress *progress, void *context)
{
	auto_arena struct arena *arena = arena_new();
	auto_text struct text line = {0};
	unsigned long long done = progress->done / MEGABYTE, total = progress->total / MEGABYTE;

	if (progress->finished) {
		progress_clear();
		return;
	}
	if (total && done <= total) {
		text_add(&line, "[");
		for (unsigned i = 0; i < BAR_WIDTH; i++)
			text_add(&line, i < done * BAR_WIDTH / total ? "=" : " ");
		text_printf(&line, "] %llu of %llu MB", done, total);
	} else {
		text_printf(&line, "%llu MB read", done);
	}
	const char *name = escape_text(arena, progress->reference);

	/* A line that wraps cannot be drawn over. */
	if (line.length + 2 + layout_width(name) < terminal_columns())
		text_printf(&line, "  %s", name);
	fprintf(stderr, "%s%.*s", erase_line, (int)terminal_columns() - 1, text_string(&line));
	bar_shown = true;
}
