#include "ldso/entrypoint.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"

struct tracer {
	struct arena *arena;
	const struct image_model *model;
	struct strings path;
	const char *working_dir;
	struct entry_programs found;
	struct map scripts; /* those followed already: an entrypoint may run itself again as another user */
	unsigned lookups;
};

static struct tracer tracer_new(struct arena *arena, const struct image_model *model, const struct strings *env)
{
	const char *working_dir = model->inventory->image.config.working_dir, *path = strings_variable(env, "PATH");
	struct tracer tracer = {
		arena, model,
		strings_split(arena, path ? path : "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", ":"),
		working_dir && *working_dir ? working_dir : "/"};

	if (tracer.path.count > LIMIT_SEARCH_FOLDERS) {
		tracer.path.count = LIMIT_SEARCH_FOLDERS;
		tracer.found.past_limit = "folders in PATH";
	}
	return tracer;
}

static const struct node *file_in(const struct tracer *tracer, const char *folder, const char *command)
{
	auto_arena struct arena *scratch = arena_new();
	const struct node *node = inventory_find(tracer->model->inventory, path_join(scratch, folder, command));

	return node && node->type == ENTRY_FILE ? node : NULL;
}

static const struct node *find_command(struct tracer *tracer, const char *command)
{
	const struct node *node = NULL;

	if (++tracer->lookups > LIMIT_ENTRY_COMMANDS) {
		tracer->found.past_limit = "commands in the entrypoint";
		return NULL;
	}
	if (strchr(command, '/'))
		return file_in(tracer, tracer->working_dir, command);
	for (size_t i = 0; !node && i < tracer->path.count; i++)
		node = file_in(tracer, tracer->path.items[i], command);
	return node;
}

bool entry_has_command(const struct image_model *model, const struct strings *env, const char *command)
{
	auto_arena struct arena *scratch = arena_new();
	struct tracer tracer = tracer_new(scratch, model, env);

	return find_command(&tracer, command) != NULL;
}

bool entry_is_interpreter(const struct image_model *model, const char *name)
{
	const struct libraries *libraries = &model->facts->libraries;

	return globs_match(&libraries->interpreters, name) || globs_match(&libraries->shells, name);
}

static bool is_shell(const struct tracer *tracer, const char *command)
{
	return globs_match(&tracer->model->facts->libraries.shells, path_name(command));
}

static void trace(struct tracer *tracer, const char *const *words, size_t count);

/* From the command's name on, without quotes or brackets around a word. */
static struct strings words_of(struct arena *arena, const char *command)
{
	struct strings pieces = strings_split(arena, command, " \t()"), words = {0};

	vec_each(piece, &pieces) {
		const char *word = *piece + strspn(*piece, "\"'");
		bool assigns = !words.count && word[strcspn(word, "=/")] == '=';

		if (*word && !assigns)
			vec_push(arena, &words, arena_bytes(arena, word, strcspn(word, "\"'")));
	}
	return words;
}

/* Each command of a shell line. */
static void trace_line(struct tracer *tracer, const char *line)
{
	struct strings commands = strings_split(tracer->arena, line, ";&|\n");

	tracer->found.sets_library_path |= strstr(line, "LD_LIBRARY_PATH") != NULL;
	for (size_t i = 0; i < commands.count && !tracer->found.past_limit; i++) {
		struct strings words = words_of(tracer->arena, commands.items[i]);

		if (words.count == 2 && string_equal(words.items[0], "cd") &&
		    strlen(tracer->working_dir) < LIMIT_PATH_LENGTH)
			tracer->working_dir = path_clean(tracer->arena,
							 path_join(tracer->arena, tracer->working_dir, words.items[1]));
		trace(tracer, words.items, words.count);
	}
}

static void trace_script(struct tracer *tracer, const struct script *script)
{
	const char *line[] = {script->interpreter, script->argument};

	if (!map_mark(tracer->arena, &tracer->scripts, arena_printf(tracer->arena, "%p", (const void *)script)))
		return;
	tracer->found.sets_library_path |= script->sets_library_path;
	trace(tracer, line, script->argument ? 2 : 1);
	vec_each(program, &script->programs)
		trace(tracer, program, 1);
}

/* The arguments of a shell or a wrapper: past options, assignments and user names, another command. */
static void trace_arguments(struct tracer *tracer, const char *const *words, size_t count, bool shell)
{
	for (size_t i = 0; i < count && !tracer->found.past_limit; i++) {
		const char *command =
			shell && !strchr(words[i], '/') ? arena_printf(tracer->arena, "./%s", words[i]) : words[i];

		if (shell && words[i][0] == '-' && string_ends(words[i], "c") && i + 1 < count) {
			trace_line(tracer, words[i + 1]);
			return;
		}
		tracer->found.sets_library_path |= string_starts(words[i], "LD_LIBRARY_PATH=");
		if (string_ends(command, ".sh") || find_command(tracer, command)) {
			trace(tracer, command == words[i] ? words + i : &command, command == words[i] ? count - i : 1);
			return;
		}
	}
}

static void trace(struct tracer *tracer, const char *const *words, size_t count)
{
	if (!count || !words[0] || tracer->found.past_limit)
		return;
	const struct node *node = find_command(tracer, words[0]);
	const struct script *script = node ? node->content->script : NULL;
	struct binary_file *file = model_file(tracer->model, node);
	bool shell_script = script ? is_shell(tracer, script->interpreter) ||
					     (script->argument && is_shell(tracer, script->argument))
				   : string_ends(words[0], ".sh");
	bool first = tracer->lookups == 1, interactive = first && count == 1 && is_shell(tracer, words[0]);

	if (first && !node)
		tracer->found.missing = words[0];
	/* Bash always reads $BASH_ENV; other shells read $ENV only when interactive. */
	tracer->found.through_shell |=
		interactive || string_equal(path_name(words[0]), "bash") || (shell_script && !node);
	if (file && file_is_elf(file))
		vec_push(tracer->arena, &tracer->found.files, file);
	if (script)
		trace_script(tracer, script);
	/* An entrypoint script ends by running its arguments. */
	if (shell_script || is_shell(tracer, words[0]) ||
	    globs_match(&tracer->model->facts->libraries.wrappers, path_name(words[0])))
		trace_arguments(tracer, words + 1, count - 1, is_shell(tracer, words[0]));
}

struct entry_programs entry_programs(struct arena *arena, const struct image_model *model, const struct strings *env,
				     const char *override)
{
	const struct image_config *config = &model->inventory->image.config;
	struct tracer tracer = tracer_new(arena, model, env);
	struct strings words = {0};

	if (override) {
		trace_line(&tracer, override);
		/* It may have started with one of the shell's own commands. */
		if (tracer.found.files.count)
			tracer.found.missing = NULL;
		return tracer.found;
	}
	vec_each(word, &config->entrypoint)
		vec_push(arena, &words, *word);
	vec_each(word, &config->cmd)
		vec_push(arena, &words, *word);
	trace(&tracer, words.items, words.count);
	tracer.found.through_shell |= !words.count;
	return tracer.found;
}
