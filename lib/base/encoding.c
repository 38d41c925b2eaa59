/* iconv would need glibc's gconv modules for UTF-16, and small images such as our own have none. */
#include "base/encoding.h"

#include "base/cursor.h"

enum {
	BYTE_ORDER_MARK = 0xfeff,
	SWAPPED_MARK = 0xfffe,
	FIRST_HIGH_SURROGATE = 0xd800,
	FIRST_LOW_SURROGATE = 0xdc00,
	SURROGATES_END = 0xe000,
	FIRST_PAIRED = 0x10000,
};

size_t encoding_read_utf16(uint16_t unit, uint16_t next, uint32_t *character)
{
	*character = unit;
	if (unit < FIRST_HIGH_SURROGATE || unit >= SURROGATES_END)
		return 1;
	if (unit >= FIRST_LOW_SURROGATE || next < FIRST_LOW_SURROGATE || next >= SURROGATES_END)
		return 0;
	*character = (uint32_t)(FIRST_PAIRED + ((unit - FIRST_HIGH_SURROGATE) << 10) + (next - FIRST_LOW_SURROGATE));
	return 2;
}

static void append_utf8(struct text *out, uint32_t character)
{
	static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
	size_t last = character < 0x80 ? 0 : character < 0x800 ? 1 : character < FIRST_PAIRED ? 2 : 3;
	unsigned char bytes[4];

	for (size_t i = last; i; i--, character >>= 6)
		bytes[i] = (unsigned char)(0x80 | (character & 0x3f));
	bytes[0] = (unsigned char)(leads[last] | character);
	text_append(out, bytes, last + 1);
}

static uint16_t read_unit(struct cursor *in, bool big_endian)
{
	uint16_t unit = cursor_u16(in);

	return big_endian ? __builtin_bswap16(unit) : unit;
}

static bool convert_utf16(struct cursor *in, bool big_endian, struct text *out, struct error *error)
{
	while (cursor_left(in)) {
		size_t start = in->position;
		uint16_t unit = read_unit(in, big_endian);
		struct cursor ahead = *in;
		uint32_t character;
		size_t units = encoding_read_utf16(unit, read_unit(&ahead, big_endian), &character);

		if (!units || !cursor_ok(in))
			return error_set(error, ERROR_USAGE, "its UTF-16 is damaged or cut short at byte %zu", start);
		if (units == 2)
			*in = ahead;
		append_utf8(out, character);
	}
	return true;
}

bool encoding_to_utf8(struct text *text, struct error *error)
{
	struct cursor in = cursor_over(text->bytes, text->length);
	uint16_t mark = cursor_u16(&in);
	const char *unmarked = string_after(text_string(text), "\ufeff");
	auto_text struct text plain = {0};

	if (unmarked)
		text_append(&plain, unmarked, text->length - (size_t)(unmarked - text->bytes));
	else if (mark != BYTE_ORDER_MARK && mark != SWAPPED_MARK)
		return true;
	else if (!convert_utf16(&in, mark == SWAPPED_MARK, &plain, error))
		return false;
	text_clear(text);
	text_append(text, text_string(&plain), plain.length);
	return true;
}
