#include "rules/variants.h"

#include "rules/phrases.h"

static struct account tell_alternative(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct strings others = {0};

	vec_each(unit, &first->unit->alternatives->units)
		if (*unit != first->unit)
			vec_push(scene->arena, &others, (*unit)->variant);
	return (struct account){
		.message = say(scene, "Of %zu builds, %s is the one %s. The rest decide nothing: %s.", others.count + 1,
			       first->unit->variant,
			       first->unit->alternatives->selected ? "that matches the framework's CUDA"
								   : "that suits this host",
			       say_list(scene, &others, 4)),
	};
}

static struct account tell_unmatched(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct unit *framework = first->unit->alternatives->selector;

	return (struct account){
		.message = say(scene,
			       "%s picks its build by %s's CUDA version, and has none for %s. This one would load, if "
			       "it falls back.",
			       unit_title(first->unit), unit_title(framework), version_string(framework->cuda)),
		.fix = say(scene, "upgrade %s.", unit_title(first->unit)),
	};
}

struct cause alternative_chosen(const struct unit *chosen)
{
	return (struct cause){
		RULE_ALTERNATIVE,       SEVERITY_NOTE,
		tell_alternative,       .unit = chosen,

		.key = chosen->variant, .lesser = !unit_is_elf(chosen) || chosen->variant == chosen->stem};
}

struct cause alternative_unmatched(const struct unit *fallback)
{
	return (struct cause){RULE_ALTERNATIVE, SEVERITY_WARN, tell_unmatched, .unit = fallback};
}
