/*
 * A rule is a pure function that says what is wrong, and never how much that matters. Its diagnostics are data. They
 * are put into words only once they are grouped into findings, so that trying other drivers formats no text.
 */
#pragma once

#include "rules/rule.h"
#include "runtime/container_setup.h"

/* One image on one host under one launch mode. */
struct check_context {
	struct arena *arena;
	const struct facts *facts;
	const struct image_model *model;
	const struct dep_graph *graph;
	const struct host *host;
	const struct container_setup *setup;
	struct diagnostics *found;   /* what the rules have said so far */
	const struct numbers *fleet; /* the compute capabilities of all the hosts that are being checked */
};

/* What happens to a program that uses the file. */
enum impact {
	IMPACT_INFO,
	IMPACT_DEGRADED, /* it runs, but slowly or in part */
	IMPACT_FATAL,
	IMPACT_COUNT,
};

enum certainty {
	CERTAIN,
	POSSIBLE,  /* it rests on something that the image does not show */
	UNDECIDED, /* it rests on something that is not known of the host */
	NOT_READ,
	CERTAINTY_COUNT,
};

/* What a diagnostic is about, and so whose need counts. */
enum scope {
	SCOPE_IMAGE,
	SCOPE_FILE,     /* `file`, whoever loads it */
	SCOPE_USE,      /* `file` as `use` loads it */
	SCOPE_PACKAGE,  /* `framework` */
	SCOPE_RUN_TIME, /* `unmet`, or `requirer` */
	SCOPE_START,    /* `start_error` */
};

struct diagnostic;

/* The diagnostics that become one finding, the most telling first. */
struct diagnostic_group {
	VEC(const struct diagnostic *) diagnostics;
	size_t files, titles;  /* distinct paths, and distinct file_title() */
	struct version driver; /* the oldest newer driver from which on the diagnostic is gone; may be not known */
	bool no_driver_helps;  /* that was looked for, and there is none */
	bool code_runs;        /* of a refused start: the code itself would run on the host's driver */
};

/* A group in words. The fix continues "Fix: ". Commands go in backticks. */
struct finding_text {
	const char *title, *message, *error_text, *fix;
	const char *detail; /* sentences after the message, which a terminal shows only under --verbose */
};

typedef struct finding_text formatter(const struct check_context *context, const struct diagnostic *first);

struct diagnostic {
	enum rule rule;
	enum impact impact;
	formatter *format;
	enum scope scope;
	const struct binary_file *file;
	const struct use *use;
	enum certainty certainty;
	unsigned cuda_error;
	const struct package *requirer;       /* whose requirement `floor` is, where there is no `file` */
	const char *path;                     /* of something that is not a binary; may be NULL */
	const struct finding_text *words;     /* in place of `format`, where they are always the same */
	const char *key;                      /* diagnostics with one formatter and key are one finding; may be NULL */
	const struct diagnostic_group *group; /* set on the first of a group, for its formatter */
	/* The evidence that its formatter reads. */
	union {
		const struct link_error *link_error;
		const struct start_error *start_error;
		const struct unmet_need *unmet;
		const struct dependency *floor;
		const struct resolution *resolution;
		const struct framework *framework;
		const struct binary_file *nvrtc;
		const struct content *engine;
		const struct gpu_support *support;
		const struct strings *missing;
	};
};

NAMED_VEC(diagnostics, struct diagnostic);

void diagnostic_add(const struct check_context *context, struct diagnostic diagnostic);
#define diagnose(context, ...) diagnostic_add(context, (struct diagnostic){__VA_ARGS__})
/* NULL if it names no file. */
const char *diagnostic_path(const struct diagnostic *diagnostic);

/* Runs every rule that applies. */
void rules_apply(const struct check_context *context);
/* Names the one of several builds that runs, which is known only once the rules have run. */
struct diagnostic variant_diagnostic(const struct binary_file *chosen);
