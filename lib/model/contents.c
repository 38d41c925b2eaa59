#include "model/contents.h"

#include <string.h>

/* More would not be read at a glance; `inspect` lists everything. */
enum {
	MOST_ITEMS = 12
};

static void add_item(struct arena *arena, struct strings *items, const char *title, struct version version)
{
	if (version_known(version) && items->count < MOST_ITEMS)
		strings_add(arena, items, arena_printf(arena, "%s %s", title, version_string(version)));
}

/* That of each runtime library; with none, the newest that built a file; with none, what the image declares. */
static void add_cuda(struct arena *arena, struct strings *items, const struct stack *stack)
{
	const char *declared = strings_variable(&stack->inventory->image.config.env, "CUDA_VERSION");
	struct version built = {0};

	vec_each(item, &stack->cuda_units) {
		const struct unit *unit = *item;

		if (unit->role == ROLE_TOOLING || unit->foreign)
			continue;
		if (unit_is_runtime(unit) && (unit->version.count >= 2 || !items->count))
			add_item(arena, items, "CUDA", version_cut(unit->cuda, unit->version.count >= 2 ? 2 : 1));
		if (version_compare(unit->cuda, built) > 0)
			built = unit->cuda;
	}
	if (!items->count)
		add_item(arena, items, "CUDA", version_known(built) ? built : version_cut(version_prefix(declared), 2));
}

const char *stack_contents(struct arena *arena, const struct stack *stack)
{
	struct strings items = {0};

	add_cuda(arena, &items, stack);
	vec_each(unit, &stack->cuda_units)
		if ((*unit)->known && (*unit)->known->headline && (*unit)->role != ROLE_TOOLING && !(*unit)->foreign)
			add_item(arena, &items, unit_title(*unit), version_cut((*unit)->version, 3));
	vec_each(framework, &stack->frameworks)
		if (framework->known->title)
			add_item(arena, &items, framework->known->title,
				 version_cut(version_prefix(framework->package->version), 3));
	add_item(arena, &items, "L4T", stack->l4t);
	return strings_join(arena, &items, ", ");
}
