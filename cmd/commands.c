#include "command.h"

/* In the order that --help shows them. */
const struct command *const commands[] = {
	&command_check,
	&command_inspect,
	&command_host,
	&command_gpus,
	&command_verify,
	NULL,
};
