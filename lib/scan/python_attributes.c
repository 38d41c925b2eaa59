#include "scan/python_attributes.h"

#include "base/limits.h"
#include "scan/python_lexer.h"

static const char dropped[] = "";

bool python_is_in_package(struct chunk module, struct chunk package)
{
	return package.size && module.size >= package.size && memcmp(module.bytes, package.bytes, package.size) == 0 &&
	       (module.size == package.size || module.bytes[package.size] == '.' || module.bytes[package.size] == ' ');
}

void aliases_add(struct aliases *aliases, struct chunk name, struct chunk module, struct chunk member, bool sure)
{
	const char *known = map_get_bytes(&aliases->targets, name.bytes, name.size);
	const char *target = dropped;

	if (module.size + member.size < LIMIT_PYTHON_NAME)
		target =
			arena_printf(aliases->arena, "%.*s%s%.*s", (int)module.size, module.bytes,
				     member.size ? " " : "", (int)member.size, member.size ? (char *)member.bytes : "");
	aliases->deferred_annotations |= string_equal(target, "__future__ annotations");
	map_put_bytes(aliases->arena, &aliases->latest, name.bytes, name.size, target);
	if (sure)
		map_put_bytes(aliases->arena, &aliases->targets, name.bytes, name.size,
			      !known || string_equal(known, target) ? target : dropped);
}

void aliases_drop(struct aliases *aliases, struct chunk name)
{
	if (map_get_bytes(&aliases->targets, name.bytes, name.size))
		map_put_bytes(aliases->arena, &aliases->targets, name.bytes, name.size, dropped);
}

static const char *target_of(const struct aliases *aliases, struct chunk name)
{
	const char *target = map_get_bytes(&aliases->targets, name.bytes, name.size);

	return target == dropped ? NULL : target;
}

static struct lexer lexer_of(struct chunk code, struct python_source *ignored)
{
	return (struct lexer){code.bytes, code.bytes, code.bytes + code.size, ignored};
}

/* Takes ".b.c", and adds " b c" to `use`. */
static void take_attributes(struct lexer *lexer, struct text *use)
{
	for (struct chunk word; lexer_take(lexer, '.') && (word = lexer_word(lexer)).size;) {
		text_add(use, " ");
		text_append(use, word.bytes, word.size);
	}
}

/* What is past the limit is left out, so that the imports after it still fit. */
static void pack_once(struct aliases *aliases, const struct text *use)
{
	if (use->length < LIMIT_PYTHON_NAME && aliases->packed->length < LIMIT_PYTHON_IMPORTS / 2 &&
	    !map_get(&aliases->seen, use->bytes)) {
		map_mark(aliases->arena, &aliases->seen, arena_string(aliases->arena, use->bytes));
		text_printf(aliases->packed, "%s;", use->bytes);
	}
}

static bool is_assigned(struct lexer lexer)
{
	lexer_skip_space(&lexer, false);
	return lexer_take(&lexer, '=') && !lexer_take(&lexer, '=');
}

/* After one of these words, what follows may not be evaluated, or may bind names of its own. */
static bool makes_doubtful(struct chunk token)
{
	return token_is(token, "if") || token_is(token, "and") || token_is(token, "or") || token_is(token, "for") ||
	       token_is(token, "lambda");
}

static bool evaluates_all(const struct aliases *aliases, struct lexer lexer, bool *annotated)
{
	bool has_alias = false;

	for (struct chunk token; (token = lexer_token(&lexer)).size;) {
		if (makes_doubtful(token))
			return false;
		*annotated |= token_is(token, ":") || token_is(token, ">");
		has_alias = has_alias || (lexer_take(&lexer, '.') && target_of(aliases, token));
	}
	return has_alias;
}

void attributes_pack_reads(struct aliases *aliases, struct chunk code, enum import_weight weight, struct chunk package)
{
	struct python_source ignored = {0};
	struct lexer lexer = lexer_of(code, &ignored);
	auto_text struct text use = {0};
	bool annotated = false;

	if (!aliases->targets.count || !memchr(code.bytes, '.', code.size) ||
	    !evaluates_all(aliases, lexer, &annotated))
		return;
	for (struct chunk before = {0}, token; (token = lexer_token(&lexer)).size; before = token) {
		bool starts_chain = lexer.at < lexer.end && *lexer.at == '.' && !token_is(before, ".");
		const char *target = starts_chain ? target_of(aliases, token) : NULL;

		if (!target || (annotated && aliases->deferred_annotations && !token_is(before, "=")))
			continue;
		if (package.size &&
		    !python_is_in_package((struct chunk){(const unsigned char *)target, strlen(target)}, package))
			continue;
		text_clear(&use);
		text_printf(&use, "%c%c%s", IMPORT_WEIGHT_LETTERS[weight], IMPORT_ACTION_SIGNS[ACTION_READ], target);
		take_attributes(&lexer, &use);
		if (!is_assigned(lexer))
			pack_once(aliases, &use);
	}
}

/* Astropy and toolz fill their own package through a variable named `module`. */
static const char *assigned_target(const struct aliases *aliases, struct chunk name)
{
	const char *target = map_get_bytes(&aliases->latest, name.bytes, name.size);

	if (target)
		return target == dropped ? NULL : target;
	return token_is(name, "module") || token_is(name, "mod") ? "." : NULL;
}

void attributes_pack_assignment(struct aliases *aliases, struct chunk statement)
{
	struct python_source ignored = {0};
	struct lexer lexer = lexer_of(statement, &ignored);
	struct chunk word = lexer_word(&lexer);
	bool any = token_is(word, "setattr") && lexer_take(&lexer, '(');
	auto_text struct text use = {0};

	if (any)
		word = lexer_token(&lexer);
	else if (lexer.at == lexer.end || *lexer.at != '.')
		return;
	const char *target = token_is(word, "self") ? NULL : assigned_target(aliases, word);

	if (!target)
		return;
	text_printf(&use, "%c%c%s", IMPORT_WEIGHT_LETTERS[IMPORT_LAZY], IMPORT_ACTION_SIGNS[ACTION_ASSIGN], target);
	take_attributes(&lexer, &use);
	const char *dictionary = strstr(use.bytes, " __dict__");

	if (dictionary)
		use.length = (size_t)(dictionary - use.bytes);
	if (any || dictionary)
		text_add(&use, " *");
	if (any || dictionary || is_assigned(lexer))
		pack_once(aliases, &use);
}
