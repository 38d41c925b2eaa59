/* Changes to specs before they are resolved. */
#include "base/map.h"
#include "host/spec.h"

static bool names_release(const struct host_spec *spec)
{
	return spec->jetpack || spec->l4t;
}

static void replace_text(const char **text, const char *flag)
{
	if (flag)
		*text = flag;
}

/* In a fleet of both kinds, --driver is for the servers and --jetpack for the Jetsons. */
static void apply_flags(struct arena *arena, struct host_spec *spec, const struct host_spec *flags, bool mixed)
{
	struct strings env = {0};

	if (flags->gpus.count) {
		spec->gpus = flags->gpus;
		spec->brand = NULL;
		spec->file = NULL;
	}
	if (spec_has_software(flags) && (!mixed || names_release(flags) == names_release(spec))) {
		spec->driver = flags->driver;
		spec->driver_cuda = flags->driver_cuda;
		spec->jetpack = flags->jetpack;
		spec->l4t = flags->l4t;
	}
	replace_text(&spec->name, flags->name);
	replace_text(&spec->cpu, flags->cpu);
	replace_text(&spec->launch, flags->launch);
	replace_text(&spec->brand, flags->brand);
	replace_text(&spec->entrypoint, flags->entrypoint);
	spec->wsl |= flags->wsl;
	vec_each(variable, &spec->env)
		vec_push(arena, &env, *variable);
	vec_each(variable, &flags->env)
		vec_push(arena, &env, *variable);
	spec->env = env;
}

void specs_override(struct arena *arena, struct host_specs *specs, const struct host_spec *flags)
{
	size_t jetsons = 0;

	vec_each(spec, specs)
		jetsons += names_release(spec);
	vec_each(spec, specs)
		apply_flags(arena, spec, flags, !flags->gpus.count && jetsons && jetsons < specs->count);
}

void specs_name_apart(struct arena *arena, struct host_specs *specs)
{
	struct map uses = {0};

	vec_each(spec, specs) {
		for (size_t *count; spec->name && (count = map_get(&uses, spec->name));)
			spec->name = arena_printf(arena, "%s-%zu", spec->name, ++*count + 1);
		if (spec->name)
			map_put(arena, &uses, spec->name, arena_object(arena, size_t));
	}
}
