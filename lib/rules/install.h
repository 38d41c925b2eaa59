/* The command that installs some of NVIDIA's libraries. */
#pragma once

#include "rules/diagnostic.h"

/*
 * "run `pip install ...`", or conda's or apt's like, as `user` would need them; NULL if the facts name no package.
 * A known `at_least` makes it an upgrade.
 */
const char *describe_install(const struct check_context *context, const struct binary_file *user,
			     const struct strings *sonames, struct version at_least);
