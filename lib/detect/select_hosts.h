/* Which hosts a command is about: those of a policy, of flags or of pasted output, or this machine. */
#pragma once

#include "host/policy.h"

/*
 * The hosts to judge, one for each distinct GPU: those `named` (a policy's host, or a file), else the one that `flags`
 * describe, else all of the policy's, else this machine if `probe` is set. `flags` override their keys.
 * With nothing to go by: an error with an example if `probe` is set, else no hosts.
 */
bool hosts_choose(struct arena *arena, const struct facts *facts, const struct policy *policy,
		  const struct strings *named, const struct host_spec *flags, bool probe, struct hosts *hosts,
		  struct error *error);
/* The same choice, before anything is looked up or found missing. */
bool specs_choose(struct arena *arena, const struct facts *facts, const struct policy *policy,
		  const struct strings *named, const struct host_spec *flags, bool probe, struct host_specs *specs,
		  struct error *error);
