/* One file loaded with all that it needs, as the dynamic loader and Python would do it. */
#pragma once

#include "ldso/search.h"

enum edge_kind {
	EDGE_NEEDED,
	EDGE_OPENS,    /* by name at run time, and cannot do without */
	EDGE_MAY_OPEN, /* by name at run time, for some feature */
};

struct edge {
	const char *name;
	enum edge_kind kind;
	struct choice choice;
	struct object *target; /* NULL unless the choice is in the image */
};

enum fault_kind {
	FAULT_MISSING,     /* the edge's library is absent, or not a library */
	FAULT_OFF_PATH,    /* it is there, but found only if something changes the search */
	FAULT_FROM_HOST,   /* it is the driver's, or a Jetson's */
	FAULT_NO_LOADER,   /* `name`, the program's interpreter, is absent */
	FAULT_VERSION,     /* the edge's library lacks the symbol version `name` */
	FAULT_SYMBOL,      /* it lacks the symbol `name` */
	FAULT_MIXED_PARTS, /* it is a part of this shim, of another version than `other` */
	FAULT_MIXED_MAJOR, /* `other` is built for another CUDA major */
};

/* Something about one object that a rule should look at. */
struct fault {
	enum fault_kind kind;
	const struct object *object;
	const struct edge *edge;
	const char *name;
	const struct unit *other;
};

/* A unit as one process loaded it. */
struct object {
	const struct unit *unit;
	struct requester requester;
	const struct edge *via; /* NULL for the first */
	VEC(struct edge) edges;
	VEC(struct fault) faults;
	size_t last_visitor; /* scratch for walks */
};

struct use {
	const struct object *object;
	bool soft; /* reached only through EDGE_MAY_OPEN */
};

/* What a failure of a process means for the image, in rising order. */
enum stake {
	STAKE_NONE,
	STAKE_NOTE,
	STAKE_WARN,
	STAKE_FULL,
};

struct process {
	size_t index;
	const struct unit *root;
	enum stake stake;
	bool entry;                 /* it is the entrypoint, or the file that --only names */
	bool python;                /* Python loads it */
	bool path_may_change;       /* a script may set LD_LIBRARY_PATH before it starts */
	const struct process *base; /* the interpreter or framework that is loaded first; may be NULL */
	struct object *first;
	struct map loaded; /* by name */
	VEC(struct use) uses;
};

/* What the processes of one image share while they are loaded. */
struct linker {
	struct arena *arena;
	const struct search *search;
	bool *in_use;           /* by unit: a process with STAKE_FULL needs it */
	size_t steps;           /* counted against LIMIT_RESOLVE_STEPS */
	size_t visits;          /* numbers the walks */
	const char *past_limit; /* as in `struct links` */
};

/* Fills in `first`, `loaded` and `uses`. */
void process_load(struct linker *linker, struct process *process);
/* The object with this name in the process or its bases, or NULL. */
struct object *process_find(const struct process *process, const char *name);

/* Adds the faults of an object whose process is whole. */
void faults_find(struct linker *linker, const struct process *process, struct object *object);
/* The names that a unit opens at run time, as edges yet to be resolved. */
void opened_names(struct linker *linker, struct object *object);
