/* Files whose paths differ only in a CUDA version or a GPU are alternatives: cuda_v12/ and cuda_v13/, _cuda118 and
 * _cuda130. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "model/classify.h"

static const char *skip_separator(const char *text)
{
	return text + (*text == '_' || *text == '-');
}

/* Where the tag that starts here ends, or NULL: words such as cuda_v12, cu118, cuda-12.4, sm_90a, cuda_jetpack6. */
static const char *tag_end(const char *text)
{
	static const char *const words[] = {"cuda", "compute", "jetpack", "cu", "sm", "jp"};

	array_each(word, words) {
		const char *rest = string_after(text, *word);

		if (!rest)
			continue;
		rest = skip_separator(rest);
		if (string_starts(rest, "jetpack"))
			rest += strlen("jetpack");
		rest += *rest == 'v';
		if (!isdigit((unsigned char)*rest))
			continue;
		while (isdigit((unsigned char)*rest) || (*rest == '.' && isdigit((unsigned char)rest[1])))
			rest++;
		return rest + (*rest && strchr("afx", *rest) && !isalpha((unsigned char)rest[1]));
	}
	return NULL;
}

/* In a package, libcore4.so beside libcore5.so: one for each version of something else. NULL if the name is not so. */
static const char *numbered_key(struct arena *arena, struct unit *unit)
{
	const char *name = path_name(unit->path), *end = name + strcspn(name, "."), *start = end;

	while (start > name && isdigit((unsigned char)start[-1]))
		start--;
	if (start == end || !unit->site_packages || unit->binary->format != BINARY_LIBRARY)
		return NULL;
	unit->variant = unit->stem;
	return arena_printf(arena, "%.*s\n%s", (int)(start - unit->path), unit->path, end);
}

/* What the unit's alternatives have in common; NULL if its path has no tag. Sets its variant to the last tag. */
static const char *group_key(struct arena *arena, struct unit *unit)
{
	/* Among bare device code, kernel_80.cubin and kernel_75.ptx are alternatives too. */
	bool bare = !unit_is_elf(unit);
	const char *name = path_name(unit->path), *extension = bare ? strrchr(name, '.') : NULL;
	auto_text struct text key = {0};

	for (const char *at = unit->path; *at && (!extension || at < extension);) {
		const char *end = at > unit->path && !isalnum((unsigned char)at[-1]) ? tag_end(at) : NULL;

		if (!end && bare && at >= name && isdigit((unsigned char)*at))
			end = at + strspn(at, "0123456789");
		if (end)
			unit->variant = arena_bytes(arena, at, (size_t)(end - at));
		text_append(&key, end ? "\n" : at, 1);
		at = end ? end : at + 1;
	}
	if (bare)
		unit->variant = name;
	return unit->variant ? arena_string(arena, text_string(&key)) : numbered_key(arena, unit);
}

/* Some packages are known to load the build that is named for their framework's CUDA version. */
static void find_selected(struct stack *stack, struct alternatives *group)
{
	const struct unit *first = group->units.items[0];

	if (!first->known_package || !first->known_package->selected_by)
		return;
	const struct units *cores =
		stack_named(stack, arena_printf(stack->arena, "%s.so", first->known_package->selected_by));

	if (cores->count > LIMIT_FRAMEWORKS) {
		stack->past_limit = "frameworks";
		return;
	}
	for (size_t i = 0; i < cores->count && !group->selected; i++) {
		const struct unit *core = cores->items[i];
		char tag[32];

		if (core->role != ROLE_REQUIRED ||
		    (core->site_packages && !string_equal(core->site_packages, first->site_packages)))
			continue;
		snprintf(tag, sizeof(tag), "%u%u", core->cuda.field[0], core->cuda.field[1]);
		group->selector = core;
		vec_each(unit, &group->units)
			if (!group->selected && string_ends((*unit)->variant, tag))
				group->selected = *unit;
	}
}

void classify_alternatives(struct stack *stack)
{
	struct map by_key = {0};
	VEC(struct alternatives *) groups = {0};

	vec_each(unit, &stack->cuda_units) {
		const char *key =
			(*unit)->role == ROLE_REQUIRED && !(*unit)->foreign ? group_key(stack->arena, *unit) : NULL;

		if (!key)
			continue;
		struct alternatives *group = map_get(&by_key, key);

		if (!group) {
			group = arena_object(stack->arena, struct alternatives);
			map_put(stack->arena, &by_key, key, group);
			vec_push(stack->arena, &groups, group);
		}
		vec_push(stack->arena, &group->units, *unit);
	}
	vec_each(group, &groups) {
		if ((*group)->units.count < 2)
			continue;
		vec_push(stack->arena, &stack->alternatives, *group);
		vec_each(unit, &(*group)->units) {
			(*unit)->role = ROLE_ALTERNATIVE;
			(*unit)->alternatives = *group;
		}
	}
	vec_each(group, &stack->alternatives)
		find_selected(stack, *group);
}
