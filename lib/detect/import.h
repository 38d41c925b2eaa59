/* Hosts from a file: a policy, a cluster's nodes, or program output that someone pasted. */
#pragma once

#include "host/spec.h"

/* Appends at least one spec, or fails. "-" is standard input. The specs may lack keys that flags must then give. */
bool import_file(struct arena *arena, const struct facts *facts, const char *path, struct host_specs *specs,
		 struct error *error);
/* The same from UTF-8. `name` is for messages, and must outlive the specs. */
bool import_bytes(struct arena *arena, const struct facts *facts, const char *name, const char *bytes, size_t size,
		  struct host_specs *specs, struct error *error);
