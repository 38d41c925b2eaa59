#include "scan/script.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

#define BLANKS " \t\r"

/* Cuts the first word off `*rest`. "" if there is none. */
static char *next_word(char **rest)
{
	char *word = *rest + strspn(*rest, BLANKS);
	char *end = word + strcspn(word, BLANKS);

	*rest = end + (*end != '\0');
	*end = '\0';
	return word;
}

/* NULL if the shell would expand the word, or take it for an operator. */
static const char *plain_text(char *word)
{
	size_t length = strlen(word);

	if (length && word[length - 1] == ';')
		word[--length] = '\0';
	if (length > 2 && strchr("\"'", word[0]) && word[length - 1] == word[0]) {
		word[length - 1] = '\0';
		word++;
	}
	return *word && length <= LIMIT_PATH_LENGTH && !strpbrk(word, "$`\"'\\<>|&;(){}*?[~=#") ? word : NULL;
}

static const char *executed_program(char *line)
{
	const char *command = next_word(&line);

	/* The second is how pip spells it, in a line that both the shell and Python accept. */
	if (strcmp(command, "exec") != 0 && strcmp(command, "'''exec'") != 0)
		return NULL;
	char *word = next_word(&line);

	for (; word[0] == '-'; word = next_word(&line))
		if (strcmp(word, "-a") == 0)
			next_word(&line);
	return plain_text(word);
}

const struct script *script_read(struct arena *arena, struct chunk text)
{
	auto_text struct text copy = {0};

	text_append(&copy, text.bytes, text.size);
	if (!string_starts(copy.bytes, "#!"))
		return NULL;
	bool sets_library_path = strstr(copy.bytes, "LD_LIBRARY_PATH") || strstr(copy.bytes, "ldconfig");
	char *rest = copy.bytes + strlen("#!"), *line = strsep(&rest, "\n");

	if (strlen(line) > LIMIT_PATH_LENGTH)
		return NULL;
	const char *interpreter = next_word(&line), *argument = string_trim(line);

	/* Rust source opens with "#![". */
	if (!*interpreter || *interpreter == '[')
		return NULL;
	struct script *script = arena_object(arena, struct script);

	script->interpreter = arena_string(arena, interpreter);
	script->argument = *argument ? arena_string(arena, argument) : NULL;
	script->sets_library_path = sets_library_path;
	while (script->programs.count < LIMIT_SCRIPT_PROGRAMS && (line = strsep(&rest, "\n"))) {
		const char *program = executed_program(line);

		if (program && !strings_contain(&script->programs, program))
			vec_push(arena, &script->programs, arena_string(arena, program));
	}
	return script;
}
