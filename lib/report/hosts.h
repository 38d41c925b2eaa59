/* What `host` prints: a policy. */
#pragma once

#include "base/text.h"
#include "host/spec.h"

/* Both fail, asking for what is missing, unless every spec resolves. Either form reads back as a policy. */
bool report_hosts_yaml(struct arena *arena, const struct facts *facts, const struct host_specs *specs, struct text *out,
		       struct error *error);
bool report_hosts_json(struct arena *arena, const struct facts *facts, const struct host_specs *specs, struct text *out,
		       struct error *error);
