#include "scan/python_imports.h"

#include <sys/param.h>

#include "base/limits.h"
#include "base/text.h"
#include "scan/python_attributes.h"
#include "scan/python_lexer.h"
#include "scan/python_names.h"

/* The weight past the weakest. */
#define IMPORT_NEVER (IMPORT_TYPING + 1U)

enum clause {
	CLAUSE_PLAIN,
	CLAUSE_IF, /* or `elif` */
	CLAUSE_TRY,
	CLAUSE_EXCEPT,
	CLAUSE_MATCH,
};

/* A compound statement, at the clause that is being read. */
struct block {
	size_t indent; /* of its headers */
	enum clause clause;
	unsigned weight;      /* of the imports in this clause */
	unsigned else_weight; /* of those in the clauses after an `if` */
	unsigned read_weight; /* of the attributes that it reads. The body of a class runs with its module */
	struct {
		size_t start, end; /* of the packed imports in the body of a `try` */
	} body;
	struct chunk wanted; /* the package whose presence alone this clause tests; may be empty */
	bool local;          /* it is, or lies in, a function or class */
	bool exits;          /* this handler raises or exits */
	bool recovers;       /* an earlier handler does not */
};

struct parser {
	struct lexer lexer;
	struct text packed;
	struct block blocks[LIMIT_PYTHON_DEPTH + 1]; /* the first is the module */
	size_t depth;
	struct text names; /* the hashes of the module's */
	struct aliases aliases;
	bool has_getattr, has_typing_imports;
	bool getattr_has_table; /* it supplies only what a table in this file lists */
};

static unsigned weight_of_letter(char letter)
{
	const char *found = letter ? strchr(IMPORT_WEIGHT_LETTERS, letter) : NULL;

	return found ? (unsigned)(found - IMPORT_WEIGHT_LETTERS) : IMPORT_NEVER;
}

bool python_next_import(struct arena *arena, const char **packed, struct python_import *import)
{
	const char *start = *packed, *end = start ? strchr(start, ';') : NULL;

	if (!end || weight_of_letter(start[0]) == IMPORT_NEVER || !strchr(IMPORT_ACTION_SIGNS, start[1]))
		return false;
	enum import_action action = (enum import_action)strcspn(IMPORT_ACTION_SIGNS, (char[]){start[1], '\0'});
	size_t dots = strspn(start + 2, ".");
	char *words = arena_bytes(arena, start + 2 + dots, (size_t)(end - start) - 2 - dots);

	*import = (struct python_import){(enum import_weight)weight_of_letter(start[0]), action, (unsigned)dots};
	import->module = strsep(&words, " ");
	while (words)
		vec_push(arena, &import->names, strsep(&words, " "));
	*packed = end + 1;
	return true;
}

/* ---- Names ---- */

static void add_name(struct parser *parser, struct chunk name)
{
	name_hashes_add(&parser->names, name);
	parser->has_getattr |= token_is(name, "__getattr__");
}

/* A name in the body of a class hides the module's, though it is not one of them. */
static void bind_name(struct parser *parser, struct chunk name)
{
	const struct block *block = &parser->blocks[parser->depth];

	if (!block->local)
		add_name(parser, name);
	if (!block->local || block->read_weight < IMPORT_LAZY)
		aliases_drop(&parser->aliases, name);
}

/* Every word counts, since a name too many can only hide a fault. `global` binds them from inside a function. */
static void bind_words(struct parser *parser, const unsigned char *start, const unsigned char *end, bool global)
{
	struct lexer words = {start, start, end, &(struct python_source){0}};
	bool attribute = false;

	for (struct chunk token; (token = lexer_token(&words)).size;) {
		bool has_attribute = lexer_take(&words, '.');

		if (global)
			add_name(parser, token);
		if (!attribute && !has_attribute)
			bind_name(parser, token);
		attribute = has_attribute;
	}
}

/* A module may list in strings the names that its __getattr__ or other code supplies. */
static void bind_strings(struct parser *parser, const unsigned char *start, const unsigned char *end)
{
	struct lexer words = {start, start, end, &(struct python_source){0}};

	for (struct chunk token; (token = lexer_token(&words)).size;)
		if (token.size > 2 && (token.bytes[0] == '"' || token.bytes[0] == '\''))
			name_hashes_add(&parser->names, (struct chunk){token.bytes + 1, token.size - 2});
}

/* ---- Import statements ---- */

static struct chunk next_word(struct lexer *lexer, bool in_brackets)
{
	lexer_skip_space(lexer, in_brackets);
	return lexer_word(lexer);
}

static bool take_sign(struct lexer *lexer, char sign, bool in_brackets)
{
	lexer_skip_space(lexer, in_brackets);
	return lexer_take(lexer, sign);
}

static bool take_keyword(struct lexer *lexer, const char *keyword, bool in_brackets)
{
	const unsigned char *before = lexer->at;
	bool found = token_is(next_word(lexer, in_brackets), keyword);

	if (!found)
		lexer->at = before;
	return found;
}

/* With no `as`, the import binds `name`. */
static void bind_imported(struct parser *parser, struct chunk name, struct chunk module, bool from, bool in_brackets)
{
	const struct block *block = &parser->blocks[parser->depth];
	bool renamed = take_keyword(&parser->lexer, "as", in_brackets);
	struct chunk bound = renamed ? next_word(&parser->lexer, in_brackets) : name;
	bool sure = !block->local && (block->weight <= IMPORT_IF_MAIN || python_is_in_package(module, block->wanted));

	(sure ? add_name : bind_name)(parser, bound);
	aliases_add(&parser->aliases, bound, from || renamed ? module : name, from ? name : (struct chunk){0}, sure);
}

static struct chunk packed_between(const struct parser *parser, size_t start, size_t end)
{
	return (struct chunk){(const unsigned char *)parser->packed.bytes + start, end - start};
}

static void pack_weight(struct parser *parser, unsigned weight)
{
	text_append(&parser->packed, (char[]){IMPORT_WEIGHT_LETTERS[weight], ':'}, 2);
}

static bool pack_dotted_name(struct parser *parser)
{
	for (;;) {
		struct chunk word = next_word(&parser->lexer, false);

		if (!word.size)
			return false;
		text_append(&parser->packed, word.bytes, word.size);
		if (!take_sign(&parser->lexer, '.', false))
			return true;
		text_add(&parser->packed, ".");
	}
}

static bool pack_import(struct parser *parser, unsigned weight)
{
	do {
		struct lexer first = parser->lexer;

		pack_weight(parser, weight);
		size_t start = parser->packed.length;

		if (!pack_dotted_name(parser))
			return false;
		bind_imported(parser, next_word(&first, false), packed_between(parser, start, parser->packed.length),
			      false, false);
		text_add(&parser->packed, ";");
	} while (take_sign(&parser->lexer, ',', false));
	return true;
}

static bool pack_from(struct parser *parser, unsigned weight)
{
	struct lexer *lexer = &parser->lexer;
	bool relative = false;

	pack_weight(parser, weight);
	size_t start = parser->packed.length;

	for (; take_sign(lexer, '.', false); relative = true)
		text_add(&parser->packed, ".");
	if (!(relative && take_keyword(lexer, "import", false)) &&
	    !(pack_dotted_name(parser) && take_keyword(lexer, "import", false)))
		return false;
	bool bracketed = take_sign(lexer, '(', false), from_sys = string_equal(parser->packed.bytes + start, "sys");
	size_t end = parser->packed.length;

	do {
		struct chunk name = next_word(lexer, bracketed);

		if (!name.size && lexer_take(lexer, '*'))
			text_add(&parser->packed, " *");
		if (!name.size)
			break;
		text_add(&parser->packed, " ");
		text_append(&parser->packed, name.bytes, name.size);
		/* Under such names, what the file does with them cannot be seen. */
		lexer->source->edits_path |= from_sys && (token_is(name, "path") || token_is(name, "meta_path") ||
							  token_is(name, "modules"));
		lexer->source->loads_libraries |= token_is(name, "CDLL") || token_is(name, "cdll");
		lexer->source->loads_globally |= token_is(name, "RTLD_GLOBAL");
		bind_imported(parser, name, packed_between(parser, start, end), true, bracketed);
	} while (take_sign(lexer, ',', bracketed));
	text_add(&parser->packed, ";");
	return !bracketed || take_sign(lexer, ')', true);
}

static void read_import(struct parser *parser, bool from, unsigned weight)
{
	size_t before = parser->packed.length;

	parser->has_typing_imports |= weight == IMPORT_TYPING;
	if ((from ? pack_from : pack_import)(parser, weight) && parser->packed.length <= LIMIT_PYTHON_IMPORTS)
		return;
	parser->packed.length = before;
	lexer_fail(&parser->lexer);
}

/* ---- Simple statements ---- */

static bool is_exit(struct lexer lexer, struct chunk word)
{
	if (token_is(word, "raise"))
		return true;
	if ((token_is(word, "sys") || token_is(word, "os")) && lexer_take(&lexer, '.'))
		word = lexer_word(&lexer);
	return (token_is(word, "exit") || token_is(word, "_exit") || token_is(word, "quit")) && lexer_take(&lexer, '(');
}

/* JAX and its libraries write `__getattr__ = deprecation_getattr(__name__, _deprecations)`. */
static bool lists_deprecations(const unsigned char *start, const unsigned char *end)
{
	static const char arguments[] = "(__name__, _deprecations)";

	return memmem(start, (size_t)(end - start), arguments, strlen(arguments));
}

/* timm writes `register_model_deprecations(__name__, {"old": "new"})`, and the function adds those names. */
static bool hands_over_module(const unsigned char *start, const unsigned char *end)
{
	static const char argument[] = "(__name__,";

	return memmem(start, (size_t)(end - start), argument, strlen(argument));
}

static unsigned weight_of_import(const struct block *block, struct lexer lexer)
{
	return python_is_in_package(next_word(&lexer, false), block->wanted) ? IMPORT_IF_INSTALLED : block->weight;
}

static void note_attributes(struct parser *parser, const unsigned char *start, const struct block *block)
{
	struct chunk code = {start, (size_t)(parser->lexer.at - start)};

	if (block->wanted.size)
		attributes_pack_reads(&parser->aliases, code, IMPORT_IF_INSTALLED, block->wanted);
	else if (block->read_weight <= IMPORT_IF_MAIN)
		attributes_pack_reads(&parser->aliases, code, (enum import_weight)block->read_weight, block->wanted);
}

/* Reads the rest of the line. `word` has been taken from its first statement. */
static void read_statements(struct parser *parser, struct chunk word)
{
	struct block *block = &parser->blocks[parser->depth];
	struct lexer *lexer = &parser->lexer;

	lexer->in_function = block->local;
	for (;; word = next_word(lexer, false)) {
		bool imports = token_is(word, "import") || token_is(word, "from");

		if (imports && block->weight != IMPORT_NEVER) {
			read_import(parser, token_is(word, "from"), weight_of_import(block, *lexer));
		} else {
			block->exits |= block->clause == CLAUSE_EXCEPT && is_exit(*lexer, word);
			/* `name: type` with no value says that something else sets it. */
			if (take_sign(lexer, ':', false))
				bind_name(parser, word);
			lexer->at = word.bytes;
		}
		lexer->last_assignment = NULL;
		lexer_skip_statement(lexer);
		if (!imports) {
			note_attributes(parser, word.bytes, block);
			attributes_pack_assignment(&parser->aliases,
						   (struct chunk){word.bytes, (size_t)(lexer->at - word.bytes)});
		}
		if (token_is(word, "__getattr__"))
			parser->getattr_has_table = lists_deprecations(word.bytes, lexer->at);
		if (token_is(word, "__all__") ||
		    (!imports && !block->local && hands_over_module(word.bytes, lexer->at)))
			bind_strings(parser, word.bytes, lexer->at);
		if (token_is(word, "global"))
			bind_words(parser, word.bytes, lexer->at, true);
		else if (lexer->last_assignment && (!block->local || block->read_weight < IMPORT_LAZY))
			bind_words(parser, word.bytes, lexer->last_assignment, false);
		if (!lexer_take(lexer, ';'))
			return;
	}
}

/* ---- Compound statements ---- */

/* Only its handlers show that the body of a `try` is guarded. */
static void guard_body(struct parser *parser, const struct block *block)
{
	for (size_t at = block->body.start; at < block->body.end; at += strcspn(parser->packed.bytes + at, ";") + 1)
		if (weight_of_letter(parser->packed.bytes[at]) < IMPORT_GUARDED)
			parser->packed.bytes[at] = IMPORT_WEIGHT_LETTERS[IMPORT_GUARDED];
}

static void end_clause(struct parser *parser, struct block *block)
{
	if (block->clause == CLAUSE_TRY)
		block->body.end = parser->packed.length;
	if (block->clause == CLAUSE_EXCEPT && !block->exits && !block->recovers) {
		block->recovers = true;
		guard_body(parser, block);
	}
}

/* Diffusers writes `if TYPE_CHECKING or DIFFUSERS_SLOW_IMPORT`. */
static bool is_for_type_checkers(struct chunk condition)
{
	struct lexer words = {condition.bytes, condition.bytes, condition.bytes + condition.size};
	struct chunk word = next_word(&words, false);

	return token_is(lexer_take(&words, '.') ? lexer_word(&words) : word, "TYPE_CHECKING");
}

static void start_branch(struct block *block, struct chunk condition_text)
{
	static const unsigned weights[][2] = {
		[CONDITION_FALSE] = {IMPORT_NEVER, IMPORT_ALWAYS},
		[CONDITION_UNKNOWN] = {IMPORT_CONDITIONAL, IMPORT_CONDITIONAL},
		[CONDITION_IS_MAIN] = {IMPORT_IF_MAIN, IMPORT_CONDITIONAL},
		[CONDITION_TRUE] = {IMPORT_ALWAYS, IMPORT_NEVER},
	};
	enum condition condition = python_condition(condition_text);

	block->clause = CLAUSE_IF;
	if (block->else_weight == IMPORT_ALWAYS)
		block->wanted = python_wanted_package(condition_text);
	block->weight =
		MAX(block->else_weight, is_for_type_checkers(condition_text) ? IMPORT_TYPING : weights[condition][0]);
	block->else_weight = MAX(block->else_weight, weights[condition][1]);
}

/* contextlib's suppress, pytest's raises, and the likes of Optuna's try_import and etils' lazy_imports. */
static bool swallows_errors(struct chunk header)
{
	static const char *const words[] = {"suppress", "raises", "import", "Import"};

	array_each(word, words)
		if (memmem(header.bytes, header.size, *word, strlen(*word)))
			return true;
	return false;
}

static bool opens_scope(struct chunk word)
{
	return token_is(word, "def") || token_is(word, "class") || token_is(word, "async");
}

static void start_clause(struct block *block, unsigned outer, struct chunk keyword, struct chunk header)
{
	enum clause previous = block->clause;
	unsigned weight = IMPORT_CONDITIONAL;

	block->clause = CLAUSE_PLAIN;
	block->exits = false;
	block->wanted = (struct chunk){0};
	if (token_is(keyword, "if") || token_is(keyword, "elif")) {
		start_branch(block, header);
		return;
	}
	if (opens_scope(keyword))
		weight = IMPORT_LAZY;
	else if (token_is(keyword, "else") && previous == CLAUSE_IF)
		weight = block->else_weight;
	else if (token_is(keyword, "with"))
		weight = swallows_errors(header) ? IMPORT_GUARDED : IMPORT_ALWAYS;
	else if (token_is(keyword, "try") || token_is(keyword, "finally") ||
		 (token_is(keyword, "else") && previous == CLAUSE_EXCEPT && !block->recovers))
		weight = IMPORT_ALWAYS;
	if (token_is(keyword, "try"))
		block->clause = CLAUSE_TRY;
	else if (token_is(keyword, "except"))
		block->clause = CLAUSE_EXCEPT;
	else if (token_is(keyword, "match"))
		block->clause = CLAUSE_MATCH;
	block->weight = MAX(outer, weight);
}

static bool continues_statement(struct chunk word)
{
	return token_is(word, "else") || token_is(word, "elif") || token_is(word, "except") ||
	       token_is(word, "finally");
}

/* `match` is a keyword only in a statement that ends in a colon. */
static bool is_match_header(struct lexer lexer)
{
	if (!lexer_skip_header(&lexer))
		return false;
	lexer_skip_space(&lexer, false);
	return lexer_take(&lexer, '\n') || lexer_take(&lexer, '\r') || lexer_take(&lexer, '#');
}

static bool opens_block(const struct parser *parser, struct chunk word)
{
	return token_is(word, "if") || token_is(word, "def") || token_is(word, "for") || token_is(word, "class") ||
	       token_is(word, "try") || token_is(word, "with") || token_is(word, "while") || token_is(word, "async") ||
	       parser->blocks[parser->depth].clause == CLAUSE_MATCH ||
	       (token_is(word, "match") && is_match_header(parser->lexer));
}

/* Ends the clauses that a line with this indentation lies outside. True if one of them had just that indentation. */
static bool leave_blocks(struct parser *parser, size_t indent)
{
	bool level = false;

	for (; parser->depth && parser->blocks[parser->depth].indent >= indent; parser->depth--) {
		level = parser->blocks[parser->depth].indent == indent;
		end_clause(parser, &parser->blocks[parser->depth]);
	}
	return level;
}

static bool is_test(struct chunk keyword)
{
	return token_is(keyword, "if") || token_is(keyword, "elif") || token_is(keyword, "while");
}

/* A definition binds its name. Other headers bind with `as`, `for`, `:=` or a pattern. */
static void bind_header(struct parser *parser, struct chunk keyword, const unsigned char *header)
{
	struct lexer words = {header, header, parser->lexer.at};

	if (token_is(keyword, "async"))
		next_word(&words, false);
	if (opens_scope(keyword))
		bind_name(parser, next_word(&words, false));
	else if (!parser->blocks[parser->depth].local &&
		 (!is_test(keyword) || memmem(header, (size_t)(words.end - header), ":=", 2)))
		bind_words(parser, header, words.end, false);
}

static void read_line(struct parser *parser, size_t indent)
{
	struct lexer *lexer = &parser->lexer;
	bool follows_block = leave_blocks(parser, indent);
	struct chunk word = lexer_word(lexer);
	bool continues = continues_statement(word);

	if (!continues && !opens_block(parser, word)) {
		read_statements(parser, word);
		return;
	}
	const unsigned char *header = lexer->at;

	lexer->in_function = parser->blocks[parser->depth].local;
	if (!lexer_skip_header(lexer) || parser->depth == LIMIT_PYTHON_DEPTH || (continues && !follows_block)) {
		lexer_fail(lexer);
		return;
	}
	const struct block *outer = &parser->blocks[parser->depth];

	if (!continues && outer->clause != CLAUSE_MATCH)
		note_attributes(parser, header, outer);
	bind_header(parser, word, header);
	struct block *block = &parser->blocks[++parser->depth];

	if (!continues)
		*block = (struct block){.indent = indent,
					.else_weight = outer->weight,
					.body.start = parser->packed.length,
					.local = outer->local || opens_scope(word)};
	start_clause(block, outer->weight, word, (struct chunk){header, (size_t)(lexer->at - header) - 1});
	block->read_weight = token_is(word, "class") ? outer->read_weight : block->weight;
	read_statements(parser, next_word(lexer, false));
}

static void drop_typing_imports(struct text *packed)
{
	size_t kept = 0;

	for (size_t at = 0, length; at < packed->length; at += length) {
		length = strcspn(packed->bytes + at, ";") + 1;
		if (weight_of_letter(packed->bytes[at]) == IMPORT_TYPING)
			continue;
		memmove(packed->bytes + kept, packed->bytes + at, length);
		kept += length;
	}
	packed->length = kept;
}

static void finish(struct parser *parser, struct arena *arena, struct python_source *source)
{
	bool open_getattr = parser->has_getattr && !parser->getattr_has_table;

	source->makes_names |= open_getattr || source->edits_path;
	source->lazy = parser->has_typing_imports && (open_getattr || parser->lexer.replaces_itself);
	if (source->lazy || parser->getattr_has_table)
		bind_strings(parser, parser->lexer.start, parser->lexer.end);
	if (!source->lazy && parser->has_typing_imports)
		drop_typing_imports(&parser->packed);
	source->imports = arena_bytes(arena, parser->packed.bytes, parser->packed.length);
	if (!source->cut_short && parser->names.length <= LIMIT_PYTHON_IMPORTS)
		source->names = name_hashes_finish(arena, &parser->names);
	text_free(&parser->packed);
	text_free(&parser->names);
}

const struct python_source *python_source_read(struct arena *arena, struct chunk text, bool more)
{
	struct python_source *source = arena_object(arena, struct python_source);
	auto_arena struct arena *scratch = arena_new();
	struct parser parser;

	*source = (struct python_source){.imports = "", .cut_short = more};
	if (!text.size)
		text.bytes = (const unsigned char *)"";
	size_t mark = text.size >= 3 && memcmp(text.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

	parser.lexer = (struct lexer){text.bytes + mark, text.bytes + mark, text.bytes + text.size, source};
	parser.packed = (struct text){0};
	parser.blocks[0] = (struct block){.weight = IMPORT_ALWAYS};
	parser.depth = 0;
	parser.names = (struct text){0};
	parser.aliases = (struct aliases){scratch, &parser.packed};
	parser.has_getattr = parser.getattr_has_table = parser.has_typing_imports = false;
	/* Every module has this one, so an empty module differs from one whose names are not known. */
	add_name(&parser, (struct chunk){(const unsigned char *)"__name__", strlen("__name__")});
	for (size_t indent; lexer_next_line(&parser.lexer, &indent);)
		read_line(&parser, indent);
	/* The handlers of a `try` that is still open were not all read. */
	for (size_t i = 1; source->cut_short && i <= parser.depth; i++)
		if (parser.blocks[i].clause == CLAUSE_TRY) {
			parser.blocks[i].body.end = parser.packed.length;
			guard_body(&parser, &parser.blocks[i]);
		}
	leave_blocks(&parser, 0);
	finish(&parser, arena, source);
	return source;
}
