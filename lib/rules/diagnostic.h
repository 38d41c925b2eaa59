/*
 * A rule is a pure function from a scene to causes. A cause is data about one file; it is put into words only after the
 * judge has weighed it and grouped it with its like, so that trying other drivers costs no text.
 */
#pragma once

#include "rules/rule.h"
#include "runtime/container_setup.h"

/* One image on one host under one launch mode. */
struct scene {
	struct arena *arena;
	const struct facts *facts;
	const struct stack *stack;
	const struct links *links;
	const struct host *host;
	const struct start *start;
};

/* Whose importance decides how much a cause matters. */
enum bearing {
	ON_IMAGE,
	ON_FILE,    /* `unit` */
	ON_PROCESS, /* `process` */
};

struct cause;

/* The causes that become one finding, the most telling first. */
struct group {
	VEC(const struct cause *) causes;
	size_t files, titles;  /* distinct paths, and distinct unit_title() */
	struct version driver; /* the oldest newer driver from which on the cause is gone; may be not known */
	bool no_driver_helps;  /* that was looked for, and there is none */
	bool code_runs;        /* of a refused start: the code itself would run on the host's driver */
};

/* A group in words. The fix continues "Fix: ". Commands go in backticks. */
struct account {
	const char *title, *message, *error_text, *fix;
};

typedef struct account teller(const struct scene *scene, const struct cause *first, const struct group *group);

struct cause {
	enum rule rule;
	enum severity severity; /* if all that it bears on is required */
	teller *tell;
	enum bearing bearing;
	const struct unit *unit;
	const struct process *process;
	const char *path;            /* for something that is not a unit; may be NULL */
	const struct account *words; /* in place of `tell`, where they are always the same */
	const void *detail;
	const char *key; /* causes with one teller and key are one finding; may be NULL */
	unsigned cuda_error;
	bool lesser;
	bool not_built; /* the file was never meant for this GPU, unlike one that is and cannot load */
};

struct causes {
	struct cause *items;
	size_t count, capacity;
};

void cause_add(const struct scene *scene, struct causes *causes, struct cause cause);
/* NULL if it names no file. */
const char *cause_path(const struct cause *cause);

/* Runs every rule that applies. */
struct causes rules_apply(const struct scene *scene);
