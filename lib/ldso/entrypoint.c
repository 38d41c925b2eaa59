#include "ldso/entrypoint.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/shell.h"

#define DEFAULT_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

struct tracer {
	struct arena *arena;
	const struct image_model *model;
	struct entry_programs found;
	struct map scripts; /* those followed already: an entrypoint may run itself again as another user */
	size_t commands, probes;
	bool optional; /* the container goes on if the script that is being read fails */
	bool found_main;
	const char *gpu_library_path; /* of the last GPU program that was met; NULL before that */
};

static const struct node *file_in(const struct image_model *model, const char *folder, size_t length, const char *name)
{
	auto_text struct text path = {0};

	text_printf(&path, "%.*s/%s", *name == '/' ? 0 : (int)length, folder, name);
	const struct node *node = inventory_find(model->inventory, path.bytes);

	return node && node->type == ENTRY_FILE ? node : NULL;
}

/* `path` is a list of folders, as in PATH. */
static const struct node *find_in_path(struct tracer *tracer, const char *path, const char *command)
{
	const struct node *node = NULL;

	for (size_t folders = 0, length; !node && *path; path += length + (path[length] == ':')) {
		length = strcspn(path, ":");
		if (++folders > LIMIT_SEARCH_FOLDERS || ++tracer->probes > LIMIT_ENTRY_PROBES) {
			tracer->found.past_limit = "folders in PATH";
			break;
		}
		node = file_in(tracer->model, path, length, command);
	}
	return node;
}

static const struct node *find_command(struct tracer *tracer, const struct shell *shell, const char *command)
{
	const char *folder = shell->working_dir ? shell->working_dir : "/";

	if (strchr(command, '/'))
		return file_in(tracer->model, folder, strlen(folder), command);
	return find_in_path(tracer, shell_get(shell, "PATH").value ?: DEFAULT_PATH, command);
}

const struct node *entry_find_in_path(const struct image_model *model, const struct strings *env, const char *command)
{
	return find_in_path(&(struct tracer){.model = model}, strings_variable(env, "PATH") ?: DEFAULT_PATH, command);
}

bool entry_is_interpreter(const struct image_model *model, const char *name)
{
	const struct libraries *libraries = &model->facts->libraries;

	return globs_match(&libraries->interpreters, name) || globs_match(&libraries->shells, name);
}

static bool is_shell(const struct tracer *tracer, const char *command)
{
	return command && globs_match(&tracer->model->facts->libraries.shells, path_name(command));
}

static bool within_limit(struct tracer *tracer)
{
	if (++tracer->commands > LIMIT_ENTRY_COMMANDS)
		tracer->found.past_limit = "commands in the entrypoint";
	return !tracer->found.past_limit;
}

/* NAME=VALUE for what the scripts on the way have changed, with an empty value for what they unset. */
static struct strings changed_variables(struct arena *arena, const struct shell *environment)
{
	struct strings changes = {0};

	for (const struct shell *scope = environment; scope->parent; scope = scope->parent)
		vec_each(name, &scope->names) {
			struct shell_variable variable = shell_get(environment, *name);

			vec_push(arena, &changes, arena_printf(arena, "%s=%s", *name, variable.value ?: ""));
		}
	return changes;
}

/* The image is judged in the environment of the last GPU program or interpreter, or else of the last program. */
static void add_program(struct tracer *tracer, struct binary_file *file, const struct shell_command *command)
{
	struct entry_programs *found = &tracer->found;
	struct shell_variable path = shell_get(command->environment, "LD_LIBRARY_PATH");
	bool main = file->component || globs_match(&tracer->model->facts->libraries.interpreters, file->node->name);

	if (command->decides)
		vec_push(tracer->arena, &found->files, file);
	if (!(main || (command->decides && !tracer->found_main)) || !within_limit(tracer))
		return;
	tracer->found_main = main;
	found->variables = changed_variables(tracer->arena, command->environment);
	found->path_may_change |=
		path.unknown || (tracer->gpu_library_path && !string_equal(tracer->gpu_library_path, path.value ?: ""));
	if (file->component)
		tracer->gpu_library_path = path.value ?: "";
}

static void trace(struct tracer *tracer, const struct shell_command *command);

/* The same command from its word number `first` on. */
static void trace_from(struct tracer *tracer, struct shell_command command, size_t first)
{
	command.words = (struct strings){command.words.items + first, command.words.count - first};
	if (command.words.count && within_limit(tracer))
		trace(tracer, &command);
}

static void trace_word(struct tracer *tracer, struct shell_command command, const char *word)
{
	command.words = (struct strings){&word, 1};
	trace_from(tracer, command, 0);
}

/* Past options, assignments and user names, a wrapper's arguments are another command. */
static void trace_arguments(struct tracer *tracer, const struct shell_command *command)
{
	for (size_t i = 1; i < command->words.count && !tracer->found.past_limit; i++) {
		const char *word = command->words.items[i];

		if (!shell_export(command->environment, word) &&
		    (string_ends(word, ".sh") || find_command(tracer, command->environment, word))) {
			trace_from(tracer, *command, i);
			return;
		}
	}
}

/* Reads `text` in a new shell, whose $0 is the command's word number `first`. False if it starts no program. */
static bool trace_text(struct tracer *tracer, const struct shell_command *command, size_t first, const char *text)
{
	struct shell *shell = shell_child(command->environment);
	size_t before = tracer->found.files.count;
	bool optional = tracer->optional;

	for (size_t i = first; i < command->words.count; i++)
		vec_push(tracer->arena, &shell->arguments, command->words.items[i]);
	if (shell->arguments.count) {
		const char *name = shell->arguments.items[0];
		const struct node *on_path = strchr(name, '/') ? NULL : find_command(tracer, shell, name);

		shell->arguments.items[0] = on_path ? node_path(tracer->arena, on_path) : name;
		shell_export(shell, arena_printf(tracer->arena, "BASH_SOURCE=%s", shell->arguments.items[0]));
	}
	tracer->optional = !command->decides;
	if (within_limit(tracer))
		shell_read(shell, text);
	tracer->optional = optional;
	return tracer->found.files.count > before;
}

/* A shell script with no #! line is kept as plain text. */
static const char *shell_text(const struct node *node)
{
	return node->content->script ? node->content->script->text : node->content->text;
}

/* The command's word number `first` names the script. Without its text, only the scanner's summary is known. */
static void trace_script(struct tracer *tracer, const struct shell_command *command, size_t first,
			 const struct node *node)
{
	const struct script *script = node->content->script;
	struct shell_command rest = *command;

	if (!map_mark(tracer->arena, &tracer->scripts, node_path(tracer->arena, node)))
		return;
	if (shell_text(node) && trace_text(tracer, command, first, shell_text(node)))
		return;
	if (script && !script->text) {
		if (script->sets_library_path)
			shell_mark_unknown(command->environment, "LD_LIBRARY_PATH");
		vec_each(program, &script->programs)
			trace_word(tracer, *command, *program);
	}
	/* An entrypoint script that could not be followed to a program commonly ends by running its arguments. */
	rest.words = (struct strings){command->words.items + first, command->words.count - first};
	if (!script || is_shell(tracer, script->interpreter) || is_shell(tracer, script->argument))
		trace_arguments(tracer, &rest);
}

static void trace_shell(struct tracer *tracer, const struct shell_command *command)
{
	for (size_t i = 1; i < command->words.count; i++) {
		const char *word = command->words.items[i];
		const char *path = strchr(word, '/') ? word : arena_printf(tracer->arena, "./%s", word);
		const struct node *script = find_command(tracer, command->environment, path);

		if (*word == '-' && word[1] != '-' && strchr(word, 'c') && i + 1 < command->words.count) {
			trace_text(tracer, command, i + 2, command->words.items[i + 1]);
			return;
		}
		if (script) {
			trace_script(tracer, command, i, script);
			return;
		}
	}
}

/* The interpreter gets the script as an argument, which trace_script() reads itself. */
static void trace_interpreter(struct tracer *tracer, struct shell_command command, const struct script *script)
{
	struct strings argument = shell_words(command.environment, script->argument ?: "");

	command.words = (struct strings){0};
	vec_push(tracer->arena, &command.words, script->interpreter);
	vec_each(word, &argument)
		vec_push(tracer->arena, &command.words, *word);
	trace_from(tracer, command, 0);
}

static void trace(struct tracer *tracer, const struct shell_command *command)
{
	const char *name = command->words.items[0];
	const struct node *node = find_command(tracer, command->environment, name);
	const struct script *script = node ? node->content->script : NULL;
	struct binary_file *file = model_file(tracer->model, node);
	bool absent_script = !node && string_ends(name, ".sh");

	/* Bash always reads $BASH_ENV; other shells read $ENV only when interactive. */
	tracer->found.through_shell |= string_equal(path_name(name), "bash") || absent_script;
	tracer->found.path_may_change |= string_equal(path_name(name), "ldconfig");
	if (file && file_is_elf(file))
		add_program(tracer, file, command);
	if (script && script->sets_library_path && !script->text)
		shell_mark_unknown(command->environment, "LD_LIBRARY_PATH");
	if (script && !map_get(&tracer->scripts, node_path(tracer->arena, node))) {
		trace_interpreter(tracer, *command, script);
		trace_script(tracer, command, 0, node);
	} else if (is_shell(tracer, name)) {
		trace_shell(tracer, command);
	} else if (absent_script || globs_match(&tracer->model->facts->libraries.wrappers, path_name(name))) {
		trace_arguments(tracer, command);
	}
}

static void trace_source(struct tracer *tracer, struct shell *shell, const struct shell_command *command)
{
	const char *name = command->words.items[1];
	const struct node *node =
		find_command(tracer, shell, strchr(name, '/') ? name : arena_printf(tracer->arena, "./%s", name));
	const char *source = shell_get(shell, "BASH_SOURCE").value;

	if (!node || !within_limit(tracer))
		return;
	if (!shell_text(node)) {
		if (!node->content->script || node->content->script->sets_library_path)
			shell_mark_unknown(shell, "LD_LIBRARY_PATH");
		return;
	}
	shell_export(shell, arena_printf(tracer->arena, "BASH_SOURCE=%s", name));
	shell_source(shell, command, shell_text(node));
	shell_export(shell, arena_printf(tracer->arena, "BASH_SOURCE=%s", source ?: ""));
}

static void run_command(void *context, struct shell *shell, const struct shell_command *command)
{
	struct tracer *tracer = context;
	struct shell_command own = *command;
	const char *name = command->words.items[0];

	own.decides &= !tracer->optional;
	if (tracer->found.past_limit || (own.decides && !within_limit(tracer)))
		return;
	if (command->words.count > 1 && (string_equal(name, ".") || string_equal(name, "source")))
		trace_source(tracer, shell, command);
	else
		trace(tracer, &own);
}

static const char *real_path(void *context, const char *path)
{
	const struct tracer *tracer = context;
	const struct node *node = inventory_find(tracer->model->inventory, path);

	return node ? node_path(tracer->arena, node) : NULL;
}

struct entry_programs entry_programs(struct arena *arena, const struct image_model *model, const struct strings *env,
				     const char *override)
{
	const struct image_config *config = &model->inventory->image.config;
	struct tracer tracer = {arena, model};
	struct shell_hooks hooks = {run_command, real_path, &tracer};
	struct shell container = {arena, .hooks = &hooks, .working_dir = path_clean(arena, config->working_dir ?: "/")};
	struct shell_command command = {.environment = shell_child(&container), .decides = true};

	shell_export(&container, "PATH=" DEFAULT_PATH);
	vec_each(variable, env)
		shell_export(&container, *variable);
	if (override) {
		command.words = shell_words(command.environment, override);
		trace_text(&tracer, &command, command.words.count, override);
	} else {
		vec_each(word, &config->entrypoint)
			vec_push(arena, &command.words, *word);
		vec_each(word, &config->cmd)
			vec_push(arena, &command.words, *word);
		trace_from(&tracer, command, 0);
	}
	const char *first = command.words.count ? command.words.items[0] : NULL;

	if (first && !tracer.found.files.count && !find_command(&tracer, &container, first))
		tracer.found.missing = first;
	tracer.found.through_shell |= !first || (command.words.count == 1 && is_shell(&tracer, first));
	return tracer.found;
}
