/* A finding in words, for any format. Text returned here is not yet escaped. */
#pragma once

#include "judge/result.h"

/* Its title, or else its first path. */
const char *finding_subject(const struct finding *finding);
/* "Error 222: the provided PTX ...", or NULL. */
const char *finding_error_line(struct arena *arena, const struct finding *finding);
/* "Only with launch: cdi.", or NULL. */
const char *finding_launch_line(struct arena *arena, const struct finding *finding);
/* "From layer 61: RUN make", or NULL. A long step is cut short unless `whole`. */
const char *finding_layer_line(struct arena *arena, const struct finding *finding, bool whole);
/* All of it as plain lines, for formats with no layout of their own. */
struct strings finding_lines(struct arena *arena, const struct finding *finding);
/* A policy's `ignore` entry for it, in YAML's flow style and safe to show. NULL if it cannot be ignored. */
const char *finding_ignore_entry(struct arena *arena, const struct finding *finding);

/* The Dockerfile line behind a history entry, without what the builder added. */
const char *dockerfile_step(struct arena *arena, const char *created_by);

/* One way of putting a group's finding, and the hosts on which it reads exactly so. */
struct wording {
	const struct finding *finding;
	struct strings hosts;
};

/* Findings of one rule and severity about the same files, across hosts. */
struct finding_group {
	const char *last_host; /* while groups are being made */
	const struct finding *first;
	VEC(struct wording *) wordings;
	struct strings other_hosts; /* those of further wordings, which were left out */
};

struct finding_groups {
	VEC(struct finding_group *) all; /* the gravest first */
	size_t hidden;                   /* lesser notes left out */
};

/* "Likewise on a, b; --verbose gives the details.", or NULL. */
const char *group_other_hosts_line(struct arena *arena, const struct finding_group *group);

/* `results` has one for each of `labels`. Lesser notes, and wordings past the first few, need `verbose`. */
struct finding_groups findings_group(struct arena *arena, const struct result *results, const struct strings *labels,
				     bool verbose);
