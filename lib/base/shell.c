#include "base/shell.h"

#include <ctype.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"
#define BLANKS " \t\r"
#define OPERATORS "\n;&|()"

/* Two control characters mark, in expanded text, a part that is not known and a place where a word splits. */
#define UNKNOWN "\001"
#define FIELD_BREAK "\002"

enum { DEEPEST_NESTING = 16 };

/* ---- Variables ---- */

bool shell_is_known(const char *word)
{
	return !strchr(word, *UNKNOWN);
}

struct shell *shell_child(struct shell *parent)
{
	struct shell *child = arena_object(parent->arena, struct shell);

	*child = (struct shell){parent->arena, parent, parent->hooks, .working_dir = parent->working_dir};
	return child;
}

struct shell_variable shell_get(const struct shell *shell, const char *name)
{
	for (const struct shell *scope = shell; scope; scope = scope->parent) {
		const struct shell_variable *variable = map_get(&scope->variables, name);

		if (variable && (scope == shell || variable->exported || !variable->value))
			return *variable;
	}
	return (struct shell_variable){0};
}

static struct shell_variable *own_variable(struct shell *shell, const char *name)
{
	struct shell_variable *variable = map_get(&shell->variables, name);

	if (!variable) {
		variable = arena_object(shell->arena, struct shell_variable);
		*variable = shell_get(shell, name);
		vec_push(shell->arena, &shell->names, name);
		map_put(shell->arena, &shell->variables, name, variable);
	}
	return variable;
}

void shell_mark_unknown(struct shell *shell, const char *name)
{
	struct shell_variable *variable = own_variable(shell, name);

	variable->unknown = variable->exported = true;
}

/* The length of the name, if the word is NAME=VALUE. */
static size_t assigned_name(const char *word)
{
	size_t length = strspn(word, NAME_LETTERS);

	return word[length] == '=' ? length : 0;
}

/* Takes NAME=VALUE, or a bare NAME that is only exported. */
static void assign(struct shell *shell, const char *word, bool exported, bool conditional)
{
	size_t length = strspn(word, NAME_LETTERS);
	struct shell_variable *variable = own_variable(shell, arena_bytes(shell->arena, word, length));

	variable->exported |= length && (exported || shell->export_all);
	if (!word[length])
		return;
	variable->unknown = conditional || word[length] != '=' || !shell_is_known(word);
	if (!variable->unknown)
		variable->value = word + length + 1;
}

bool shell_export(struct shell *shell, const char *assignment)
{
	if (assigned_name(assignment))
		assign(shell, assignment, true, false);
	return assigned_name(assignment);
}

struct strings shell_environment(const struct shell *shell)
{
	struct strings environment = {0};

	vec_each(name, &shell->names) {
		struct shell_variable variable = shell_get(shell, *name);

		if (variable.exported && variable.value)
			vec_push(shell->arena, &environment,
				 arena_printf(shell->arena, "%s=%s", *name, variable.value));
	}
	return environment;
}

/* ---- Words ---- */

struct reader {
	struct shell *shell;
	const char *at;
	unsigned nesting;
	const char *here_document; /* the word that ends one that starts on the next line */
	bool in_backticks;
};

static void read_text(struct reader *in, const char *stops, bool quoted, struct text *out);
static struct strings read_words(struct reader *in);

/* A name, or one of the special parameters. */
static const char *read_parameter(struct reader *in)
{
	size_t length = isdigit((unsigned char)*in->at) ? 1 : strspn(in->at, NAME_LETTERS);

	length += !length && *in->at && strchr("@*#?$!-", *in->at);
	in->at += length;
	return arena_bytes(in->shell->arena, in->at - length, length);
}

/* NULL if unset. */
static const char *parameter_value(const struct shell *shell, const char *name)
{
	const struct strings *arguments = &shell->arguments;
	struct shell_variable variable = shell_get(shell, name);

	if (isdigit((unsigned char)*name))
		return (size_t)(*name - '0') < arguments->count ? arguments->items[*name - '0'] : NULL;
	if (*name == '@' || *name == '*')
		return arguments->count < 2
			       ? NULL
			       : strings_join(shell->arena,
					      &(struct strings){arguments->items + 1, arguments->count - 1},
					      *name == '@' ? FIELD_BREAK : " ");
	if (string_equal(name, "PWD"))
		return shell->working_dir ? shell->working_dir : UNKNOWN;
	return variable.unknown || !strspn(name, NAME_LETTERS) ? UNKNOWN : variable.value;
}

/* After "${": NAME}, the pattern that cuts a path to its folder, and the actions - + = ? with or without a colon. */
static const char *read_braces(struct reader *in)
{
	const char *name = read_parameter(in), *value = parameter_value(in->shell, name);
	auto_text struct text word = {0};

	in->at += string_starts(in->at, "[0]") ? strlen("[0]") : 0;
	bool colon = *in->at == ':', set = value && (!colon || *value);

	in->at += colon;
	char action = *in->at;

	in->at += action && action != '}';
	read_text(in, "}", false, &word);
	in->at += *in->at == '}';
	const char *other = arena_string(in->shell->arena, text_string(&word));

	if (action == '%' && set && string_equal(other, "/*") && strchr(value, '/'))
		return arena_bytes(in->shell->arena, value, (size_t)(strrchr(value, '/') - value));
	if (!action || !strchr("}-+=?", action) || (value && !shell_is_known(value)))
		return UNKNOWN;
	if (action == '=' && !set && *name)
		shell_mark_unknown(in->shell, name);
	return action == '+' ? (set ? other : NULL) : (set ? value : other);
}

/* NULL if it is not known. */
static const char *absolute_path(const struct shell *shell, const char *path)
{
	if (!shell_is_known(path) || (*path != '/' && !shell->working_dir) || strlen(path) > LIMIT_PATH_LENGTH)
		return NULL;
	const char *whole = path_clean(shell->arena, path_join(shell->arena, shell->working_dir ?: "/", path));

	return strlen(whole) <= LIMIT_PATH_LENGTH ? whole : NULL;
}

/* What one of the commands prints with which scripts find their own folder; NULL for any other. */
static const char *output_of(struct shell *shell, const struct strings *words)
{
	const char *name = words->items[0], *last = words->items[words->count - 1];
	const char *path = absolute_path(shell, last);

	if (string_equal(name, "cd")) {
		shell->working_dir = path;
		return "";
	}
	if (string_equal(name, "pwd"))
		return shell->working_dir;
	if (string_equal(name, "dirname") && shell_is_known(last))
		return strchr(last, '/') ? path_folder(shell->arena, last) : ".";
	bool resolves = string_equal(name, "realpath") || (string_equal(name, "readlink") && words->count > 2);

	return resolves && path && shell->hooks && shell->hooks->real_path
		       ? shell->hooks->real_path(shell->hooks->context, path)
		       : NULL;
}

/* After "$(" or a backtick. */
static const char *read_substitution(struct reader *in, char closing)
{
	const char *working_dir = in->shell->working_dir, *output = "";
	bool in_backticks = in->in_backticks;

	in->in_backticks = closing == '`';
	for (unsigned parentheses = 0; *in->at;) {
		struct strings words = read_words(in);
		char sign = *in->at;

		if (words.count && output)
			output = *output ? NULL : output_of(in->shell, &words);
		in->at += sign != '\0';
		if (sign == closing && !parentheses)
			break;
		parentheses += sign == '(';
		parentheses -= sign == ')' && parentheses;
	}
	in->in_backticks = in_backticks;
	in->shell->working_dir = working_dir;
	return output ? output : UNKNOWN;
}

/* After a "$". NULL stands for nothing. */
static const char *read_expansion(struct reader *in)
{
	if (*in->at == '{' || *in->at == '(')
		return *in->at++ == '{' ? read_braces(in) : read_substitution(in, ')');
	const char *name = read_parameter(in);

	return *name ? parameter_value(in->shell, name) : "$";
}

static void add_expansion(struct reader *in, const char *value, bool quoted, struct text *out)
{
	struct shell *outermost = in->shell;

	while (outermost->parent)
		outermost = outermost->parent;
	outermost->expanded += value ? strlen(value) : 0;
	if (outermost->expanded > LIMIT_SETTINGS_SIZE) {
		value = UNKNOWN;
		in->shell->arguments.count = 0;
	}
	for (; value && *value; value++)
		text_append(out, !quoted && isspace((unsigned char)*value) ? FIELD_BREAK : value, 1);
}

static void read_quoted(struct reader *in, char quote, struct text *out)
{
	if (quote == '"') {
		read_text(in, "\"", true, out);
	} else {
		size_t length = strcspn(in->at, "'");

		text_append(out, in->at, length);
		in->at += length;
	}
	in->at += *in->at == quote;
}

static void read_text(struct reader *in, const char *stops, bool quoted, struct text *out)
{
	if (++in->nesting > DEEPEST_NESTING) {
		text_add(out, UNKNOWN);
		in->at += strlen(in->at);
	}
	while (*in->at && !strchr(stops, *in->at) && !(*in->at == '`' && in->in_backticks)) {
		char letter = *in->at++;

		if (letter == '\\' && *in->at && (!quoted || strchr("\"\\$`\n", *in->at))) {
			text_append(out, in->at, *in->at != '\n');
			in->at++;
		} else if (letter == '$' || letter == '`') {
			add_expansion(in, letter == '$' ? read_expansion(in) : read_substitution(in, '`'), quoted, out);
		} else if (!quoted && (letter == '"' || letter == '\'')) {
			read_quoted(in, letter, out);
		} else {
			text_append(out, &letter, 1);
		}
	}
	in->nesting--;
}

/* An assignment stays one word. Any other splits where an expansion had blanks, and goes if it came to nothing. */
static void read_word(struct reader *in, struct strings *words)
{
	struct arena *arena = in->shell->arena;
	bool assigns = assigned_name(in->at), empty = string_starts(in->at, "\"\"") || string_starts(in->at, "''");
	auto_text struct text text = {0};

	read_text(in, BLANKS OPERATORS "<>", false, &text);
	struct strings fields = strings_split(arena, text_string(&text), FIELD_BREAK);

	if (assigns)
		vec_push(arena, words, strings_join(arena, &fields, " "));
	vec_each(field, &fields)
		if (!assigns && (**field || empty))
			vec_push(arena, words, *field);
}

/* False unless a redirection starts here. */
static bool skip_redirection(struct reader *in)
{
	const char *sign = in->at + (isdigit((unsigned char)*in->at) || *in->at == '&');
	bool here = string_starts(sign, "<<") && sign[2] != '<';
	struct strings target = {0};

	if (*sign != '<' && *sign != '>')
		return false;
	in->at = sign + strspn(sign, "<>&|-");
	in->at += strspn(in->at, BLANKS);
	read_word(in, &target);
	if (here && target.count)
		in->here_document = target.items[0];
	return true;
}

/* Reads one simple command, up to its operator. */
static struct strings read_words(struct reader *in)
{
	struct strings words = {0};

	while (*(in->at += strspn(in->at, BLANKS))) {
		if (skip_redirection(in))
			continue;
		if (strchr(OPERATORS, *in->at) || (*in->at == '`' && in->in_backticks))
			break;
		if (*in->at == '#')
			in->at += strcspn(in->at, "\n");
		else
			read_word(in, &words);
	}
	return words;
}

struct strings shell_words(struct shell *shell, const char *text)
{
	return read_words(&(struct reader){.shell = shell, .at = text});
}

/* ---- Commands ---- */

/* `list` has a blank on each side of each word. */
static bool is_one_of(const char *word, const char *list)
{
	size_t length = strlen(word);

	for (const char *at = list; length && !strchr(word, ' ') && (at = strstr(at, word)); at++)
		if (at[-1] == ' ' && at[length] == ' ')
			return true;
	return false;
}

static void drop_first(struct strings *words)
{
	words->items++;
	words->count--;
}

/* Takes the reserved words off the front of a command, and returns by how much they change the depth of blocks. */
static long take_reserved_words(struct strings *words)
{
	long change = 0;

	for (; words->count; drop_first(words)) {
		const char *word = words->items[0];

		if (is_one_of(word, " case for function ")) {
			bool opens = !string_equal(word, "function") || strings_contain(words, "{");

			words->count = 0;
			return change + opens;
		}
		if (is_one_of(word, " if while until { "))
			change++;
		else if (is_one_of(word, " fi esac done } "))
			change--;
		else if (!is_one_of(word, " then do else elif ! time "))
			break;
	}
	return change;
}

/* False if the command is not one that changes the shell. */
static bool run_built_in(struct shell *shell, const struct strings *words, bool conditional)
{
	const char *name = words->items[0];
	bool exports = string_equal(name, "export") || (string_equal(name, "declare") && strings_contain(words, "-x"));

	for (size_t i = 1; i < words->count; i++) {
		const char *word = words->items[i];

		if (is_one_of(name, " export declare readonly local ") && *word != '-') {
			assign(shell, word, exports, conditional);
		} else if (string_equal(name, "unset") && !conditional) {
			*own_variable(shell, word) = (struct shell_variable){0};
		} else if (string_equal(name, "cd")) {
			shell->working_dir = conditional ? NULL : absolute_path(shell, word);
		} else if (string_equal(name, "set") && (*word == '-' || *word == '+') && strchr(word, 'a')) {
			shell->export_all = *word == '-';
		}
	}
	if (string_equal(name, "shift") && !conditional && shell->arguments.count > 1) {
		shell->arguments.items[1] = shell->arguments.items[0];
		drop_first(&shell->arguments);
	}
	return is_one_of(name, " export declare readonly local unset cd set shift : [ [[ test echo printf true false "
			       "trap umask wait exit return ");
}

/* Returns true if the script ends with this command. */
static bool run_command(struct shell *shell, struct shell_command *command)
{
	struct strings *words = &command->words, assignments = {words->items};

	for (; words->count && assigned_name(words->items[0]); drop_first(words))
		assignments.count++;
	command->exec = words->count > 1 && string_equal(words->items[0], "exec");
	if (command->exec)
		drop_first(words);
	while (command->exec && words->count > 1 && *words->items[0] == '-') {
		if (string_equal(words->items[0], "-a"))
			drop_first(words);
		drop_first(words);
	}
	command->decides |= command->exec;
	command->environment = words->count ? shell_child(shell) : shell;
	vec_each(assignment, &assignments)
		assign(command->environment, *assignment, words->count, command->conditional && !words->count);
	if (!words->count)
		return false;
	if (!run_built_in(shell, words, command->conditional) && shell->hooks)
		shell->hooks->run(shell->hooks->context, shell, command);
	return !command->conditional && (command->exec || string_equal(words->items[0], "exit"));
}

static void skip_here_document(struct reader *in)
{
	while (*in->at && in->here_document) {
		const char *line = in->at + strspn(in->at, "\t"), *rest = string_after(line, in->here_document);

		if (rest && strchr("\r\n", *rest))
			in->here_document = NULL;
		in->at = line + strcspn(line, "\n");
		in->at += *in->at != '\0';
	}
}

static bool has_more_commands(const char *rest)
{
	while (*(rest += strspn(rest, BLANKS "\n;)")) == '#')
		rest += strcspn(rest, "\n");
	return *rest;
}

/* `a && b` counts as running both, unless `a` is there to ask a question. */
static void read_script(struct shell *shell, const char *script, bool conditional, bool sourced)
{
	struct reader in = {.shell = shell, .at = script};
	bool after_test = false;

	for (long depth = 0; *in.at;) {
		struct shell_command command = {read_words(&in)};
		bool on_success = string_starts(in.at, "&&"), on_failure = string_starts(in.at, "||");

		depth += take_reserved_words(&command.words);
		if (command.words.count && !string_starts(in.at, "()")) {
			command.conditional = conditional || depth > 0 || after_test;
			command.decides =
				!command.conditional && (on_success || (!sourced && !has_more_commands(in.at)));
			after_test |= is_one_of(command.words.items[0], " [ [[ test command which type hash grep ");
			if (run_command(shell, &command))
				return;
			after_test = on_failure || (on_success && after_test);
		}
		in.at += on_success || on_failure ? 2 : *in.at != '\0';
		if (in.at[-1] == '\n')
			skip_here_document(&in);
	}
}

void shell_read(struct shell *shell, const char *script)
{
	read_script(shell, script, false, false);
}

void shell_source(struct shell *shell, const struct shell_command *command, const char *script)
{
	read_script(shell, script, command->conditional, true);
}
