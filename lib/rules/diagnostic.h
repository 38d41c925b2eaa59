/*
 * A rule is a pure function from a context to diagnostics. A diagnostic is data about one file; it is put into words
 * only after the judge has weighed it and grouped it with its like, so that trying other drivers costs no text.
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
};

/* Whose importance decides how much a diagnostic matters. */
enum bearing {
	ON_IMAGE,
	ON_FILE,    /* `file` */
	ON_PROCESS, /* `process` */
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
};

typedef struct finding_text formatter(const struct check_context *context, const struct diagnostic *first,
				      const struct diagnostic_group *group);

struct diagnostic {
	enum rule rule;
	enum severity severity; /* if all that it bears on is required */
	formatter *format;
	enum bearing bearing;
	const struct binary_file *file;
	const struct load_set *load;
	const char *path;                 /* for something that is not a file; may be NULL */
	const struct finding_text *words; /* in place of `tell`, where they are always the same */
	const void *detail;
	const char *key; /* diagnostics with one formatter and key are one finding; may be NULL */
	unsigned cuda_error;
	bool lesser;
	bool not_built; /* the file was never meant for this GPU, unlike one that is and cannot load */
};

struct diagnostics {
	struct diagnostic *items;
	size_t count, capacity;
};

void diagnostic_add(const struct check_context *context, struct diagnostics *diagnostics, struct diagnostic diagnostic);
/* NULL if it names no file. */
const char *diagnostic_path(const struct diagnostic *diagnostic);

/* Runs every rule that applies. */
struct diagnostics rules_apply(const struct check_context *context);
