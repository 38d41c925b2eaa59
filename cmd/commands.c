#include "command.h"

/* In the order that --help shows them. */
const struct command *const commands[] = {
	&command_check,   &command_inspect, &command_requires, &command_diff,   &command_pick,
	&command_explain, &command_host,    &command_gpus,     &command_verify, NULL,
};
