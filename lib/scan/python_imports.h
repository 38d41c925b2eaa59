/* The imports of Python source, and how sure each is to run when the file is loaded. */
#pragma once

#include "scan/record.h"

/* The weakest block around an import decides. Imports that can never run on Linux are left out. */
enum import_weight {
	IMPORT_ALWAYS,       /* also in a `try` whose handlers all raise or exit, and under an `if` that must hold */
	IMPORT_IF_MAIN,      /* under `if __name__ == "__main__"` */
	IMPORT_IF_INSTALLED, /* of NAME, under `if is_NAME_available()` or `if is_dep_available("NAME")` */
	IMPORT_CONDITIONAL,  /* under another `if`, in a loop, or in a handler */
	IMPORT_GUARDED,      /* in another `try`, or under `with suppress(...)` */
	IMPORT_LAZY,         /* in a function or class */
	IMPORT_TYPING, /* under `if TYPE_CHECKING`. Only a lazy module keeps these: they say where its names are */
};

enum import_action {
	ACTION_IMPORT,
	ACTION_READ,   /* of an attribute of something that was imported */
	ACTION_ASSIGN, /* to one; its name is "*" if it is not known */
};

struct python_import {
	enum import_weight weight;
	enum import_action action;
	unsigned level;       /* its leading dots */
	const char *module;   /* "" for `from . import x` */
	struct strings names; /* of a `from`, or the chain of attributes */
};

/*
 * In `python_source.imports`, each import is its weight's letter, a colon, the dots and the module, then a space before
 * each name, then a semicolon: "a:os.path;g:..ops add mul;". The other actions have another sign in place of the colon:
 * "a?numpy random Generator;l=logging TRACE;".
 */
#define IMPORT_WEIGHT_LETTERS "amicglt"
#define IMPORT_ACTION_SIGNS ":?="

/* Takes the next import from `*packed`, in source order. False at the end. */
bool python_next_import(struct arena *arena, const char **packed, struct python_import *import);

/* Source that Python would not parse gives the imports before the fault. `more`: the text is not all of the file. */
const struct python_source *python_source_read(struct arena *arena, struct chunk text, bool more);
