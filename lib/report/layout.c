#include "report/layout.h"

enum { COLUMN_GAP = 2 };

const char *layout_tint(struct arena *arena, bool colour, enum tint tint, const char *string)
{
	static const char *const codes[] = {
		[TINT_BOLD] = "1",      [TINT_FAINT] = "2",  [TINT_RED] = "1;31",
		[TINT_YELLOW] = "1;33", [TINT_GREEN] = "32", [TINT_MAGENTA] = "1;35",
	};

	return colour && tint != TINT_NONE ? arena_printf(arena, "\033[%sm%s\033[0m", codes[tint], string) : string;
}

static size_t width_of(const char *string, size_t length)
{
	size_t width = 0;
	bool in_code = false;

	for (size_t i = 0; i < length; i++) {
		if (in_code || string[i] == '\033')
			in_code = string[i] != 'm';
		else if (((unsigned char)string[i] & 0xc0) != 0x80)
			width++;
	}
	return width;
}

size_t layout_width(const char *string)
{
	return width_of(string, strlen(string));
}

void layout_pad(struct text *out, const char *string, size_t width)
{
	size_t used = layout_width(string);

	text_printf(out, "%s%*s", string, (int)(used < width ? width - used : 0), "");
}

/* The length of what must stay on one line. */
static size_t unbroken_length(const char *start)
{
	const char *end = start + strcspn(start, " ");
	const char *open = memchr(start, '`', (size_t)(end - start));
	const char *close = open ? strchr(open + 1, '`') : NULL;

	if (close)
		end = close + strcspn(close, " ");
	else if (start[0] == '-' && end > start + 1 && *end && !strchr(".,;:", end[-1]))
		end += 1 + strcspn(end + 1, " ");
	return (size_t)(end - start);
}

void layout_wrap(struct text *out, const char *head, size_t indent, const char *paragraph)
{
	size_t column = indent;
	bool first = true;

	layout_pad(out, head, indent);
	while (*paragraph) {
		size_t gap = strspn(paragraph, " ");
		const char *word = paragraph + gap;
		size_t length = unbroken_length(word);
		size_t width = width_of(word, length);

		if (!length)
			break;
		if (!first && column + gap + width > LAYOUT_WIDTH) {
			text_printf(out, "\n%*s", (int)indent, "");
			column = indent;
			gap = 0;
		}
		text_append(out, word - gap, gap + length);
		column += gap + width;
		paragraph = word + length;
		first = false;
	}
	text_add(out, "\n");
}

void columns_start_row(struct arena *arena, struct columns *columns)
{
	vec_push(arena, &columns->rows, (struct strings){0});
}

void columns_add(struct arena *arena, struct columns *columns, const char *cell)
{
	vec_push(arena, &columns->rows.items[columns->rows.count - 1], cell);
}

static void write_band(const struct columns *columns, const size_t *widths, size_t kept, size_t first, size_t end,
		       struct text *out)
{
	vec_each(row, &columns->rows) {
		size_t owed = 0;

		for (size_t i = kept ? 0 : first; i < end && i < row->count; i = i + 1 == kept ? first : i + 1) {
			if (*row->items[i]) {
				text_printf(out, "%*s%s", (int)owed, "", row->items[i]);
				owed = 0;
			}
			owed += widths[i] - layout_width(row->items[i]);
		}
		text_add(out, "\n");
	}
}

void columns_write(const struct columns *columns, size_t kept, struct text *out)
{
	size_t count = 0, kept_width = 0;

	vec_each(row, &columns->rows)
		count = row->count > count ? row->count : count;
	auto_free size_t *widths = memory_new(count + 1, sizeof(*widths));

	vec_each(row, &columns->rows) {
		for (size_t i = 0; i < row->count; i++) {
			size_t width = layout_width(row->items[i]) + COLUMN_GAP;

			widths[i] = width > widths[i] ? width : widths[i];
		}
	}
	for (size_t i = 0; i < kept && i < count; i++)
		kept_width += widths[i];
	for (size_t first = kept, end; first < count; first = end) {
		size_t used = kept_width + widths[first];

		for (end = first + 1; end < count && (!kept || used + widths[end] <= LAYOUT_WIDTH + COLUMN_GAP); end++)
			used += widths[end];
		if (first > kept)
			text_add(out, "\n");
		write_band(columns, widths, kept, first, end, out);
	}
}
