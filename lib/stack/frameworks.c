/* What the installed frameworks hold: a GPU back end, and assemblers of their own. */
#include "base/limits.h"
#include "base/path.h"
#include "stack/classify.h"

/* A conda environment keeps a framework's libraries in PREFIX/lib, three folders above its site-packages. */
static const char *prefix_of(struct arena *arena, const struct package *package)
{
	if (package->manager != PACKAGE_WHEEL)
		return package->root;
	return path_clean(arena, path_join(arena, package->root, "../../.."));
}

static void examine(struct stack *stack, struct framework *framework)
{
	const struct known_package *known = framework->known;
	const char *prefix = prefix_of(stack->arena, framework->package);

	framework->cpu_only = known->back_end.count > 0;
	vec_each(item, &stack->units) {
		struct unit *unit = *item;

		if (framework->cpu_only && globs_match(&known->back_end, unit->stem) && path_within(unit->path, prefix))
			framework->cpu_only = false;
		if (known->assembler && unit->node->package == framework->package &&
		    path_matches(known->assembler, unit->node->name))
			vec_push(stack->arena, &framework->assemblers, unit);
	}
}

void classify_frameworks(struct stack *stack)
{
	size_t examined = 0;

	vec_each(framework, &stack->frameworks)
		if ((framework->known->back_end.count || framework->known->assembler) && examined++ < LIMIT_FRAMEWORKS)
			examine(stack, framework);
}
