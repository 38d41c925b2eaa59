#include "base/shell.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"

enum {
	DEEPEST_NESTING = 16
};

struct reader {
	struct shell *shell;
	const char *at;
	unsigned nesting;
	bool computed; /* the current command needs more than variables */
};

void shell_set(struct shell *shell, const char *name, const char *value)
{
	if (!map_get(&shell->values, name))
		vec_push(shell->arena, &shell->names, name);
	map_put(shell->arena, &shell->values, name, value);
}

static const char *take_name(struct reader *reader)
{
	size_t length = strspn(reader->at, NAME_LETTERS);

	reader->at += length;
	return arena_bytes(reader->shell->arena, reader->at - length, length);
}

static void add_value(struct reader *reader, const char *value, struct text *out)
{
	struct shell *shell = reader->shell;

	if (value && shell->expanded <= LIMIT_SETTINGS_SIZE) {
		shell->expanded += strlen(value);
		text_add(out, value);
	}
	reader->computed |= shell->expanded > LIMIT_SETTINGS_SIZE;
}

static void read_text(struct reader *reader, const char *stops, bool quoted, struct text *out);

/* After "${": NAME}, NAME:-WORD}, NAME:+WORD} and NAME:=WORD}, each also without the colon. */
static void read_braces(struct reader *reader, struct text *out)
{
	const char *value = map_get(&reader->shell->values, take_name(reader));
	bool colon = *reader->at == ':', set = value && (!colon || *value);
	auto_text struct text word = {0};

	reader->at += colon;
	char action = *reader->at;

	reader->computed |= !action || !strchr("}-+=", action);
	reader->at += action && action != '}';
	read_text(reader, "}", false, &word);
	reader->at += *reader->at == '}';
	add_value(reader, action == '+' ? (set ? word.bytes : NULL) : (set ? value : word.bytes), out);
}

static void read_expansion(struct reader *reader, struct text *out)
{
	if (*reader->at == '{') {
		reader->at++;
		read_braces(reader, out);
	} else if (*reader->at == '(') {
		reader->computed = true;
		reader->at += strcspn(reader->at, ")\n");
	} else if (strspn(reader->at, NAME_LETTERS "@")) {
		add_value(reader, map_get(&reader->shell->values, take_name(reader)), out);
	} else {
		text_add(out, "$");
	}
}

static void read_quoted(struct reader *reader, char quote, struct text *out)
{
	if (quote == '"') {
		read_text(reader, "\"", true, out);
	} else {
		size_t length = strcspn(reader->at, "'");

		text_append(out, reader->at, length);
		reader->at += length;
	}
	reader->at += *reader->at == quote;
}

static void read_text(struct reader *reader, const char *stops, bool quoted, struct text *out)
{
	if (++reader->nesting > DEEPEST_NESTING) {
		reader->computed = true;
		reader->at += strlen(reader->at);
	}
	while (*reader->at && !strchr(stops, *reader->at)) {
		char letter = *reader->at++;

		if (letter == '\\' && *reader->at && (!quoted || strchr("\"\\$`\n", *reader->at))) {
			text_append(out, reader->at, *reader->at != '\n');
			reader->at++;
		} else if (letter == '$') {
			read_expansion(reader, out);
		} else if (!quoted && (letter == '"' || letter == '\'')) {
			read_quoted(reader, letter, out);
		} else {
			reader->computed |= letter == '`';
			text_append(out, &letter, 1);
		}
	}
	reader->nesting--;
}

/* Reads up to and including the end of a command. */
static struct strings read_command(struct reader *reader)
{
	struct strings words = {0};

	reader->computed = false;
	for (reader->at += strspn(reader->at, " \t\r"); *reader->at; reader->at += strspn(reader->at, " \t\r")) {
		auto_text struct text word = {0};

		if (*reader->at == '\n' || *reader->at == ';') {
			reader->at++;
			break;
		}
		if (*reader->at == '#') {
			reader->at += strcspn(reader->at, "\n");
		} else if (string_starts(reader->at, "\\\n")) {
			reader->at += 2;
		} else {
			read_text(reader, " \t\r\n;", false, &word);
			vec_push(reader->shell->arena, &words, arena_string(reader->shell->arena, text_string(&word)));
		}
	}
	return words;
}

struct strings shell_words(struct shell *shell, const char *text)
{
	return read_command(&(struct reader){.shell = shell, .at = text});
}

/* The length of the name, if the word is NAME=VALUE. */
static size_t assigned_name(const char *word)
{
	size_t length = strspn(word, NAME_LETTERS);

	return word[length] == '=' ? length : 0;
}

static void apply_command(struct shell *shell, const struct strings *words)
{
	bool exporting = string_equal(words->items[0], "export"), unsetting = string_equal(words->items[0], "unset");

	/* Before a program's name, assignments are for that program alone. */
	vec_each(word, words)
		if (!exporting && !unsetting && !assigned_name(*word))
			return;
	vec_each(word, words) {
		size_t length = assigned_name(*word);

		if (unsetting && map_get(&shell->values, *word))
			map_put(shell->arena, &shell->values, *word, NULL);
		else if (!unsetting && length)
			shell_set(shell, arena_bytes(shell->arena, *word, length), *word + length + 1);
	}
}

/* +1 if the command opens a block that may not run, and -1 if it closes one. */
static int block_change(const struct strings *words)
{
	static const char *const openers[] = {"if", "case", "for", "while", "until"};
	static const char *const closers[] = {"fi", "esac", "done", "}"};
	const char *first = words->items[0];

	if (words->count > 1 &&
	    (string_equal(first, "then") || string_equal(first, "do") || string_equal(first, "else")))
		first = words->items[1];
	array_each(opener, openers)
		if (string_equal(first, *opener))
			return 1;
	array_each(closer, closers)
		if (string_equal(first, *closer))
			return -1;
	return string_equal(words->items[words->count - 1], "{") || string_ends(first, "(){");
}

void shell_apply(struct shell *shell, const char *script)
{
	struct reader reader = {.shell = shell, .at = script};

	for (long depth = 0; *reader.at;) {
		struct strings words = read_command(&reader);

		if (!words.count)
			continue;
		depth += block_change(&words);
		if (depth <= 0 && !reader.computed)
			apply_command(shell, &words);
	}
}

struct strings shell_environment(const struct shell *shell)
{
	struct strings environment = {0};
	struct map listed = {0};

	vec_each(name, &shell->names)
		if (map_get(&shell->values, *name) && map_mark(shell->arena, &listed, *name))
			vec_push(shell->arena, &environment,
				 arena_printf(shell->arena, "%s=%s", *name, (char *)map_get(&shell->values, *name)));
	return environment;
}
