/* A command is one file that defines one row, listed in commands.c. */
#pragma once

#include "judge/judge.h"
#include "options.h"

enum status {
	STATUS_PASS = 0,
	STATUS_FAIL = 1,
	STATUS_ERROR = 2,
	STATUS_UNKNOWN = 3,
};

/* One run of a command. main() parses the options and loads the facts; the rest is set up on request. */
struct invocation {
	struct arena *arena; /* lives to the end */
	struct options options;
	const struct facts *facts;
	struct policy policy; /* after invocation_read_policy() or invocation_hosts() */
	bool policy_read;
	struct loader *loader; /* use invocation_loader() */
	struct text out;       /* main() writes it whole, to --output or standard output, when the command returns */
	bool colour;           /* `out` goes to a terminal that wants colour */
	struct error error;    /* if set when the command returns, main() prints it instead of `out` and exits 2 */
};

struct example {
	const char *purpose, *line;
};

#define WRITES(name) (1U << FORMAT_##name)

struct command {
	const char *name;
	const char *operands; /* "IMAGE [PATH]" */
	size_t fewest_operands, most_operands;
	const char *summary;     /* one short line, for the list of commands */
	const char *description; /* a paragraph on each line; --help wraps them */
	struct example examples[4];
	uint64_t options; /* TAKES() bits; TAKES_ALWAYS goes without saying, and `formats` brings --format */
	unsigned formats; /* WRITES() bits; the lowest is the default */
	enum status (*run)(struct invocation *run);
};

extern const struct command command_check, command_inspect, command_requires, command_diff, command_pick,
	command_explain, command_host, command_gpus, command_verify;

/* Ends with NULL. */
extern const struct command *const commands[];

void help_overview(struct text *out);
void help_command(const struct command *command, struct text *out);

/* These set run->error when they fail. */

/* Reads --policy's files, or else .cudafit.yaml if there is one. Only the first call reads. */
bool invocation_read_policy(struct invocation *run);
/* Reads the policy, then calls hosts_choose() with --host and the host flags. */
bool invocation_hosts(struct invocation *run, bool probe, struct hosts *hosts);
/* Made on first use, with a progress bar if standard error is a terminal. main() frees it. */
struct loader *invocation_loader(struct invocation *run);
/* loader_load(), with the reference in its error. */
const struct inventory *invocation_load_any(struct invocation *run, const char *reference, enum cpu cpu);
/* The same, for a command to which an image without that platform is an error. */
const struct inventory *invocation_load(struct invocation *run, const char *reference, enum cpu cpu);

/* A judge under the policy and --only. The caller frees it. */
struct judge *invocation_judge(const struct invocation *run, const struct inventory *inventory, struct error *error);

/* Puts the reference before the message, unless it is there. */
void error_name_image(struct error *error, const char *reference);

/* One line on standard error, after "cudafit: ", made safe to show. */
void print_message(const char *format, ...) PRINTF_LIKE(1, 2);
/* Draws a bar on standard error, and takes it away when the load ends. Fits load_options.progress. */
void progress_draw(const struct load_progress *progress, void *context);
/* Takes the bar away, if there is one. */
void progress_clear(void);
