#include <inttypes.h>

#include "base/limits.h"
#include "scan/modules.h"

struct grouping {
	struct arena *arena;
	struct binary *binary;
	struct arena *scratch;
	struct map indexes; /* of the sets, by key */
	size_t listed_codes;
};

struct set_key {
	const struct lineup *lineup;
	const struct region *region;
	size_t has_kernels;
};

static size_t *add_set(struct grouping *grouping, const struct set_key *key, const struct found_module *module)
{
	const char *name = key->region ? key->region->name : "";
	struct module_set set = {.section = arena_bytes(grouping->arena, name, strnlen(name, LIMIT_NAME_LENGTH)),
				 .has_kernels = module->has_kernels,
				 .offset = module->offset,
				 .size = module->size};
	size_t *index = arena_object(grouping->scratch, size_t);

	vec_each(code, &module->lineup->codes)
		vec_push(grouping->arena, &set.codes, *code);
	*index = grouping->binary->modules.count;
	vec_push(grouping->arena, &grouping->binary->modules, set);
	map_put_bytes(grouping->scratch, &grouping->indexes, arena_bytes(grouping->scratch, key, sizeof(*key)),
		      sizeof(*key), index);
	return index;
}

/* False past the limit. */
static bool count_module(struct grouping *grouping, const struct found_module *module, const struct region *region)
{
	struct set_key key = {module->lineup, region, module->has_kernels};
	const size_t *index = map_get_bytes(&grouping->indexes, &key, sizeof(key));

	if (!index) {
		grouping->listed_codes += module->lineup->codes.count;
		if (grouping->listed_codes > LIMIT_LISTED_CODES)
			return false;
		index = add_set(grouping, &key, module);
	}
	grouping->binary->modules.items[*index].count++;
	return true;
}

static bool make_sets(struct grouping *grouping, const struct modules *modules, const struct region *regions,
		      size_t count)
{
	size_t next = 0;

	vec_each(module, &modules->found) {
		while (next < count && regions[next].span.end <= module->offset)
			next++;
		bool inside = next < count && regions[next].span.start <= module->offset;

		if (module->lineup && !count_module(grouping, module, inside ? &regions[next] : NULL))
			return false;
	}
	return true;
}

/* Finds the first byte of a region for modules alone that no module accounts for. */
static bool find_damage(const struct modules *modules, const struct region *regions, size_t count, uint64_t *at)
{
	size_t next = 0;

	for (size_t i = 0; i < count; i++) {
		if (!regions[i].only_modules)
			continue;
		for (*at = regions[i].span.start; *at < regions[i].span.end; next++) {
			if (next == modules->found.count || modules->found.items[next].offset > *at)
				return true;
			const struct found_module *module = &modules->found.items[next];

			if (module->offset < *at)
				continue;
			if (module->size > regions[i].span.end - *at)
				return true;
			*at += module->size + module->padding;
		}
	}
	return false;
}

const char *modules_group(const struct modules *modules, const struct region *regions, size_t count,
			  struct arena *arena, struct binary *binary)
{
	struct grouping grouping = {.arena = arena, .binary = binary, .scratch = modules->arena};
	uint64_t damage;

	binary->toolkit = modules->toolkit;
	if (!make_sets(&grouping, modules, regions, count) || modules->too_many)
		return "it has more modules or entries of device code than can be listed";
	if (!find_damage(modules, regions, count, &damage)) {
		if (!modules->broken)
			return NULL;
		damage = modules->broken_at;
	}
	return arena_printf(arena, "its device code is damaged or cut short at byte %" PRIu64, damage);
}
