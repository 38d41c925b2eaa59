/* The attributes that Python source reads or sets through the names that its imports bind, such as np.float_. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "scan/python_imports.h"

struct aliases {
	struct arena *arena;
	struct text *packed; /* where the uses go, among the imports */
	struct map targets;  /* name -> what it stands for, as that is packed: "numpy" or "PIL Image" */
	struct map latest;   /* likewise, by the last import of the name, wherever that stands */
	struct map seen;
	bool deferred_annotations; /* by `from __future__ import annotations` */
};

/* `sure` is for an import that always runs. Reads are followed only through those, and until the name is bound again.
 */
void aliases_add(struct aliases *aliases, struct chunk name, struct chunk module, struct chunk member, bool sure);
void aliases_drop(struct aliases *aliases, struct chunk name);

/* Packs what a statement or a header reads, if it surely evaluates all its parts. `package`, unless it is empty, is the
 * only one whose attributes count. */
void attributes_pack_reads(struct aliases *aliases, struct chunk code, enum import_weight weight, struct chunk package);
/* Packs `a.b = x`, `setattr(a, x, y)` or `a.__dict__.update(x)`, if the statement starts so. */
void attributes_pack_assignment(struct aliases *aliases, struct chunk statement);

/* False if `package` is empty. */
bool python_is_in_package(struct chunk module, struct chunk package);
