/* Which hosts a command is about. */
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "host/policy.h"
#include "host/spelling.h"
// INC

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

static bool add_named(struct arena *arena, const struct facts *facts, const struct policy *policy, const char *name,
		      struct host_specs *specs, struct error *error)
{
	struct strings names = {0};
	size_t before = specs->count;
	struct gpu gpu;

	vec_each(spec, &policy->hosts) {
		if (spec->name && strcasecmp(spec->name, name) == 0)
			vec_push(arena, specs, *spec);
		vec_push(arena, &names, spec->name);
	}
	if (specs->count > before)
		return true;
	// IMPORT
	if (facts_find_gpu(facts, arena, name, &gpu, error))
		return error_set(error, ERROR_USAGE, "'%s' is not a host of the policy or a file; for a GPU, use --gpu",
				 name);
	return error_set(error, ERROR_USAGE, "'%.200s' is not a host of the policy or a file%s", name,
			 spelling_hint(name, names.items, names.count).text);
}

static bool add_this_machine(struct arena *arena, const struct facts *facts, struct host_specs *specs,
			     struct error *error)
{
	(void)arena, (void)facts, (void)specs; // PROBE
	return error_set(error, ERROR_USAGE, "no host to check against: give one, such as --gpu H100 --driver 550");
}

static bool gather(struct arena *arena, const struct facts *facts, const struct policy *policy,
		   const struct strings *named, const struct host_spec *flags, bool probe, struct host_specs *specs,
		   struct error *error)
{
	struct strings seen = {0};

	for (size_t i = 0; named && i < named->count; i++) {
		if (!strings_contain(&seen, named->items[i]) &&
		    !add_named(arena, facts, policy, named->items[i], specs, error))
			return false;
		strings_add(arena, &seen, named->items[i]);
	}
	if (!specs->count && flags->gpus.count)
		vec_push(arena, specs, (struct host_spec){0});
	if (!specs->count)
		vec_each(spec, &policy->hosts)
			vec_push(arena, specs, *spec);
	if (!specs->count && probe)
		return add_this_machine(arena, facts, specs, error);
	if (!specs->count && spec_has_software(flags))
		vec_push(arena, specs, (struct host_spec){0});
	return true;
}

bool specs_choose(struct arena *arena, const struct facts *facts, const struct policy *policy,
		  const struct strings *named, const struct host_spec *flags, bool probe, struct host_specs *specs,
		  struct error *error)
{
	size_t jetsons = 0;

	*specs = (struct host_specs){0};
	if (!spec_check(facts, flags, error) || !gather(arena, facts, policy, named, flags, probe, specs, error))
		return false;
	vec_each(spec, specs)
		jetsons += names_release(spec);
	vec_each(spec, specs)
		apply_flags(arena, spec, flags, !flags->gpus.count && jetsons && jetsons < specs->count);
	return true;
}

bool hosts_choose(struct arena *arena, const struct facts *facts, const struct policy *policy,
		  const struct strings *named, const struct host_spec *flags, bool probe, struct hosts *hosts,
		  struct error *error)
{
	struct host_specs specs;

	*hosts = (struct hosts){0};
	if (!specs_choose(arena, facts, policy, named, flags, probe, &specs, error))
		return false;
	vec_each(spec, &specs)
		if (!spec_resolve(arena, facts, spec, hosts, error))
			return false;
	return true;
}
