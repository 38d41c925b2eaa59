#include "support/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "support/scratch.h"

enum { STATUS_NOT_STARTED = 127 };

static struct strings command_for(const struct run_setup *setup)
{
	const char *program = setup->program ? setup->program : getenv("CUDAFIT_PROGRAM");
	struct strings command = test_words(setup->program ? NULL : getenv("CUDAFIT_RUN"));

	if (!program)
		test_abort("CUDAFIT_PROGRAM is not set: run the test through make");
	vec_push(test_arena(), &command, program);
	for (const char *const *argument = setup->arguments; *argument; argument++)
		vec_push(test_arena(), &command, *argument);
	return command;
}

static void set_default(struct strings *environment, const char *name, const char *value)
{
	if (value && !strings_variable(environment, name))
		vec_push(test_arena(), environment, test_printf("%s=%s", name, value));
}

static struct strings environment_for(const struct run_setup *setup)
{
	static const char *const inherited[] = {"PATH",         "LD_LIBRARY_PATH", "QEMU_LD_PREFIX", "ASAN_OPTIONS",
						"LSAN_OPTIONS", "TSAN_OPTIONS",    "UBSAN_OPTIONS"};
	const char *home = setup->home ? setup->home : scratch_folder();
	const char *no_daemon = test_printf("unix://%s/no-daemon.sock", home);
	struct strings environment = {0};

	for (const char *const *variable = setup->environment; variable && *variable; variable++)
		vec_push(test_arena(), &environment, *variable);
	array_each(name, inherited)
		set_default(&environment, *name, getenv(*name));
	set_default(&environment, "HOME", home);
	set_default(&environment, "TMPDIR", home);
	set_default(&environment, "XDG_RUNTIME_DIR", home);
	set_default(&environment, "XDG_CACHE_HOME", test_printf("%s/.cache", home));
	set_default(&environment, "XDG_CONFIG_HOME", test_printf("%s/.config", home));
	set_default(&environment, "DOCKER_HOST", no_daemon);
	set_default(&environment, "CONTAINER_HOST", no_daemon);
	return environment;
}

static char *const *for_exec(struct strings strings)
{
	vec_push(test_arena(), &strings, NULL);
	return (char *const *)strings.items;
}

static bool redirect(int descriptor, const char *path)
{
	int file = open(path, O_WRONLY | O_CLOEXEC);

	return file >= 0 && dup2(file, descriptor) >= 0;
}

/* A program may well end without reading its input. */
static void send_input(int pipe, struct bytes input)
{
	struct sigaction before;
	struct error ignored;

	sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
	file_write_descriptor(pipe, input.data, input.size, &ignored);
	sigaction(SIGPIPE, &before, NULL);
}

static int spawn_and_wait(const struct run_setup *setup, struct strings command, const char *out, const char *err)
{
	char *const *arguments = for_exec(command);
	char *const *environment = for_exec(environment_for(setup));
	const char *folder = setup->folder ? setup->folder : scratch_folder();
	int input[2];
	int status;

	if (pipe2(input, O_CLOEXEC) != 0)
		test_abort("pipe: %s", strerror(errno));
	pid_t child = fork();

	if (child < 0)
		test_abort("fork: %s", strerror(errno));
	if (child == 0) {
		if (dup2(input[0], STDIN_FILENO) >= 0 && redirect(STDOUT_FILENO, out) && redirect(STDERR_FILENO, err) &&
		    chdir(folder) == 0)
			execvpe(arguments[0], arguments, environment);
		_exit(STATUS_NOT_STARTED);
	}
	close(input[0]);
	send_input(input[1], setup->input);
	close(input[1]);
	while (waitpid(child, &status, 0) < 0)
		if (errno != EINTR)
			test_abort("waitpid: %s", strerror(errno));
	return status;
}

const struct run *run_from_setup(const struct run_setup *setup)
{
	struct run *run = arena_object(test_arena(), struct run);
	struct strings command = command_for(setup);
	const char *captured = scratch_folder();
	const char *out = scratch_write(captured, "out", bytes_of(""));
	const char *err = scratch_write(captured, "err", bytes_of(""));
	int status = spawn_and_wait(setup, command, out, err);

	run->command = strings_join(test_arena(), &command, " ");
	run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	run->out = bytes_read(out).data;
	run->err = bytes_read(err).data;
	scratch_remove(captured);
	if (!WIFEXITED(status) || strstr(run->err, "Sanitizer") || strstr(run->err, ": runtime error: ")) {
		run_print(run);
		test_abort("the program crashed");
	}
	return run;
}

void run_print(const struct run *run)
{
	fprintf(stderr, "\n$ %s\n%s%s[exit status %d]\n", run->command, run->out, run->err, run->status);
}
