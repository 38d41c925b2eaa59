#include "stack/entry.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"

struct tracer {
	struct arena *arena;
	const struct stack *stack;
	const struct strings *env;
	struct entry_programs found;
	unsigned steps;
};

const struct node *entry_find_command(struct arena *arena, const struct stack *stack, const struct strings *env,
				      const char *command)
{
	const char *working_dir = stack->inventory->image.config.working_dir, *path = strings_variable(env, "PATH");
	struct strings folders = {0};

	if (strchr(command, '/'))
		vec_push(arena, &folders, working_dir && *working_dir ? working_dir : "/");
	else
		folders = strings_split(
			arena, path ? path : "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", ":");
	vec_each(folder, &folders) {
		const struct node *node = inventory_find(stack->inventory, path_join(arena, *folder, command));

		if (node && node->type == ENTRY_FILE)
			return node;
	}
	return NULL;
}

bool entry_is_interpreter(const struct stack *stack, const char *name)
{
	const struct libraries *libraries = &stack->facts->libraries;

	return globs_match(&libraries->interpreters, name) || globs_match(&libraries->shells, name);
}

static bool is_shell(const struct tracer *tracer, const char *command)
{
	return globs_match(&tracer->stack->facts->libraries.shells, path_name(command));
}

static void trace(struct tracer *tracer, const char *const *words, size_t count);

/* Each command of a shell line. */
static void trace_line(struct tracer *tracer, const char *line)
{
	struct strings commands = strings_split(tracer->arena, line, ";&|\n");

	tracer->found.sets_library_path |= strstr(line, "LD_LIBRARY_PATH") != NULL;
	vec_each(command, &commands) {
		struct strings pieces = strings_split(tracer->arena, *command, " \t"), words = {0};

		vec_each(piece, &pieces)
			if (**piece)
				vec_push(tracer->arena, &words, *piece);
		trace(tracer, words.items, words.count);
	}
}

static void trace_script(struct tracer *tracer, const struct script *script)
{
	const char *line[] = {script->interpreter, script->argument};

	tracer->found.sets_library_path |= script->sets_library_path;
	trace(tracer, line, script->argument ? 2 : 1);
	vec_each(program, &script->programs)
		trace(tracer, program, 1);
}

/* The arguments of a shell or a wrapper: past options, assignments and user names, another command. */
static void trace_arguments(struct tracer *tracer, const char *const *words, size_t count, bool shell)
{
	for (size_t i = 0; i < count && i < LIMIT_ENTRY_PROGRAMS; i++) {
		const char *command =
			shell && !strchr(words[i], '/') ? arena_printf(tracer->arena, "./%s", words[i]) : words[i];

		if (shell && words[i][0] == '-' && string_ends(words[i], "c") && i + 1 < count) {
			trace_line(tracer, words[i + 1]);
			return;
		}
		tracer->found.sets_library_path |= string_starts(words[i], "LD_LIBRARY_PATH=");
		if (string_ends(command, ".sh") ||
		    entry_find_command(tracer->arena, tracer->stack, tracer->env, command)) {
			trace(tracer, command == words[i] ? words + i : &command, command == words[i] ? count - i : 1);
			return;
		}
	}
}

static void trace(struct tracer *tracer, const char *const *words, size_t count)
{
	if (!count || !words[0] || ++tracer->steps > LIMIT_ENTRY_PROGRAMS)
		return;
	const struct node *node = entry_find_command(tracer->arena, tracer->stack, tracer->env, words[0]);
	const struct script *script = node ? node->content->script : NULL;
	struct unit *unit = stack_unit(tracer->stack, node);
	bool shell_script = script ? is_shell(tracer, script->interpreter) ||
					     (script->argument && is_shell(tracer, script->argument))
				   : string_ends(words[0], ".sh");

	bool interactive = tracer->steps == 1 && count == 1 && is_shell(tracer, words[0]);

	if (tracer->steps == 1 && !node)
		tracer->found.missing = words[0];
	/* Bash always reads $BASH_ENV; other shells read $ENV only when interactive. */
	tracer->found.through_shell |=
		interactive || string_equal(path_name(words[0]), "bash") || (shell_script && !node);
	if (unit && unit_is_elf(unit))
		vec_push(tracer->arena, &tracer->found.units, unit);
	if (script)
		trace_script(tracer, script);
	/* An entrypoint script ends by running its arguments. */
	if (shell_script || is_shell(tracer, words[0]) ||
	    globs_match(&tracer->stack->facts->libraries.wrappers, path_name(words[0])))
		trace_arguments(tracer, words + 1, count - 1, is_shell(tracer, words[0]));
}

struct entry_programs entry_programs(struct arena *arena, const struct stack *stack, const struct strings *env,
				     const char *override)
{
	const struct image_config *config = &stack->inventory->image.config;
	struct tracer tracer = {arena, stack, env};
	struct strings words = {0};

	if (override) {
		trace_line(&tracer, override);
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
