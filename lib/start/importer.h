/* What the parts that follow Python's imports share. */
#pragma once

#include "scan/python_imports.h"
#include "start/tracer.h"

/* In rising order. A module is followed again when a surer import reaches it. */
enum visit {
	NOT_VISITED,
	VISITED_IN_DOUBT,
	VISITED,
};

struct module {
	const char *name;
	const char *path;         /* of its source or extension; NULL for a namespace package, and if absent */
	const struct node *node;  /* likewise */
	struct strings folders;   /* __path__ of a package */
	const char *other_python; /* an extension of its name that is for another Python */
	struct module *parent;
	struct exports *exports; /* NULL until its names are first asked for */
	enum visit visit;
	bool found, reported;
	bool tried;     /* an import in a `try` has named it */
	bool assigned;  /* some code sets this name in its parent */
	bool asked_for; /* its parent is lazy, and was asked for this name */
	bool open;      /* some code sets names in it that are not known */
	/* These are kept in a top-level module, for all of its package. */
	bool edits_path;     /* a module that was imported changes how modules are found */
	bool library_sought; /* the library that is named after it has been looked for */
	bool has_extension;  /* a module that was imported is compiled */
};

/* A module whose imports are yet to be followed. */
struct pending {
	struct module *module;
	struct reach reach;
	bool main;
};

/* A submodule or name that a package lacks. Whether it may yet appear is known only once the package is imported. */
struct gap {
	enum start_error_kind kind;
	struct module *module, *user;
	struct reach reach;
	const struct absent_names *absence; /* may be NULL */
};

struct statement {
	struct pending from;
	struct python_import import;
};

struct importer {
	struct tracer *tracer;
	struct python *python;
	VEC(struct pending) queue;
	VEC(struct statement) later; /* attributes, and imports in doubt, which wait until the queue is empty */
	VEC(struct gap) gaps;
};

/* python_modules.c */
/* Counts one step of work. False past the limit. */
bool importer_probe(struct importer *importer);
/* Never NULL; see `found`. `parent` is NULL for a top-level module. */
struct module *module_find(struct importer *importer, struct module *parent, const char *name);
/* The package that the dots of a relative import lead to. NULL for an absolute one, and past the top. */
struct module *module_base(struct module *user, const struct python_import *import);
/* The module that an import names, or NULL. Nothing is imported. */
struct module *module_named_by(struct importer *importer, struct module *user, const struct python_import *import);
struct module *module_top(struct module *module);
/* Its file, or the first folder of a namespace package. */
const char *module_place(const struct module *module);
const struct python_source *module_source(const struct module *module);
bool module_is_installed(const struct module *module);
bool module_is_standard(const struct importer *importer, const struct module *top);
/* The file that a package lists for this module, and that the image lacks; or NULL. */
const char *module_removed_file(const struct importer *importer, const struct module *module);
/* A site-packages folder that has the module, and that this Python does not search; or NULL. */
const char *module_installed_elsewhere(struct importer *importer, const char *name);

/* python_exports.c */
/* False only if the module is known to lack the name. */
bool exports_may_have(struct importer *importer, struct module *module, const char *name);
/* The row of the facts by which the installed release does not offer this name to `user`, or NULL. */
const struct absent_names *exports_absence(struct importer *importer, struct module *module, const char *name,
					   const struct module *user);
/* The import by which a lazy module gets this name, or NULL. */
const struct python_import *exports_declaration(struct importer *importer, struct module *module, const char *name);
/* The submodule that this attribute of a package stands for, or NULL if it may be something else. */
struct module *exports_submodule(struct importer *importer, struct module *package, const char *name);

/* python_loads.c */
void loads_add(struct importer *importer, const struct binary_file *file, struct reach reach);
/* Adds what the facts, or the name of a library, say that this module loads. */
void loads_add_implied(struct importer *importer, const struct pending *from);
void loads_follow_guarded(struct importer *importer, const struct pending *from, const struct python_import *import);

/* python_gaps.c */
void gaps_add(struct importer *importer, struct gap gap);
void gaps_report(struct importer *importer);
/* For a module that is imported and was not found. */
void gaps_report_module(struct importer *importer, struct module *module, const struct pending *from,
			struct reach reach);
