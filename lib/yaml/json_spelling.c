#include "yaml/json_spelling.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/escape.h"

enum {
	ESCAPE_LENGTH = 6, /* a backslash, "u" and four digits */
	REPLACEMENT = 0xfffd,
};

static bool read_escape(const char *text, uint16_t *unit)
{
	const char *rest = string_after(text, "\\u");
	char digits[5] = "";

	if (!rest || strnlen(rest, 4) < 4 || strspn(memcpy(digits, rest, 4), "0123456789abcdefABCDEF") < 4)
		return false;
	*unit = (uint16_t)strtoul(digits, NULL, 16);
	return true;
}

/* YAML has no surrogates: it names a character by its whole number. Returns the length read, or 0. */
static size_t read_escaped(const char *text, uint32_t *character)
{
	uint16_t unit, next = 0;

	if (!read_escape(text, &unit))
		return 0;
	read_escape(text + ESCAPE_LENGTH, &next);
	size_t units = encoding_read_utf16(unit, next, character);

	if (!units || !*character)
		*character = REPLACEMENT;
	return (units ? units : 1) * ESCAPE_LENGTH;
}

/* JSON lets these stand in a string, where YAML forbids them or takes them for line ends. */
static size_t read_unprintable(const char *text, uint32_t *character)
{
	size_t length = utf8_read(text, character);
	uint32_t c = *character;

	return (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029 || c == 0xfffe || c == 0xffff ? length : 0;
}

/* `text` starts at an opening quote. Returns what follows the closing one, if there is one. */
static const char *spell_string(const char *text, struct text *out)
{
	text_append(out, text++, 1);
	for (size_t length; *text && *text != '"'; text += length) {
		uint32_t character;

		length = *text == '\\' ? read_escaped(text, &character) : read_unprintable(text, &character);
		if (length) {
			text_printf(out, "\\U%08x", character);
		} else {
			length = *text == '\\' && text[1] ? 2 : 1;
			text_append(out, text, length);
		}
	}
	if (*text)
		text_append(out, text++, 1);
	return text;
}

bool json_spell_as_yaml(const char *bytes, size_t size, struct text *out)
{
	auto_text struct text copy = {0};

	text_append(&copy, bytes, size);
	const char *text = copy.bytes;

	if (text[strspn(text, " \t\r\n")] != '{' || strlen(text) != size)
		return false;
	while (*text) {
		size_t plain = strcspn(text, "\"");

		text_append(out, text, plain);
		text = text[plain] ? spell_string(text + plain, out) : text + plain;
	}
	return true;
}
