/* Policies, and the choice of hosts from policies, flags, pasted output or this machine. */
#pragma once

#include "host/spec.h"

enum rule_level {
	LEVEL_OFF,
	LEVEL_NOTE,
	LEVEL_WARN,
	LEVEL_FAIL,
};

struct rule_setting {
	const char *rule;
	enum rule_level level;
};

/* A NULL selector matches everything. All but `rule` are globs. */
struct ignore {
	const char *rule, *path, *component, *host, *image;
	const char *reason;
	const char *until; /* YYYY-MM-DD, the last day that it holds; may be NULL */
	bool expired;
	const char *file;
	unsigned line;
};

struct policy {
	struct host_specs hosts;
	VEC(struct rule_setting) rules; /* the last for a rule holds */
	VEC(struct ignore) ignores;
};

/* Adds a file to `policy`, which starts zeroed. `rule_names` are the valid ones. */
bool policy_read(struct arena *arena, const struct facts *facts, const struct strings *rule_names, const char *path,
		 struct policy *policy, struct error *error);
/* The same from a parsed document. With NULL for `rule_names`, only its hosts are read. */
bool policy_add(struct arena *arena, const struct facts *facts, const struct strings *rule_names,
		const struct value *document, struct policy *policy, struct error *error);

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
