/* wrong-platform */
#include "rules/checks.h"
#include "rules/phrases.h"

static struct account tell_platform(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct image *image = &scene->stack->inventory->image;
	const char *host = cpu_name(scene->host->cpu);
	const char *built = image->architecture
				    ? say(scene, "%s/%s", image->os ? image->os : "linux", image->architecture)
				    : cpu_name(scene->stack->cpu);

	if (image->platform_missing && image->platforms.count)
		built = say_list(scene, &image->platforms, 6);
	return (struct account){
		.title = say(scene, "Not built for linux/%s", host),
		.message = say(scene, "It is built for %s, and this host is %s.", built, host),
		.error_text = "exec format error",
		.fix = image->config.present || image->platform_missing
			       ? say(scene,
				     "use a tag that has linux/%s, or build with `docker build --platform linux/%s`.",
				     host, host)
			       : say(scene, "build it for %s, or give the host's CPU with `--cpu %s`.", host,
				     cpu_name(scene->stack->cpu)),
	};
}

bool check_image_platform(const struct scene *scene, struct causes *causes)
{
	const struct image *image = &scene->stack->inventory->image;
	enum cpu cpu = scene->stack->cpu;
	bool right = !image->platform_missing && (cpu == CPU_UNKNOWN || cpu == scene->host->cpu) &&
		     (!image->os || !*image->os || string_equal(image->os, "linux"));

	if (!right)
		cause_add(scene, causes, (struct cause){RULE_WRONG_PLATFORM, SEVERITY_FAIL, tell_platform});
	return right;
}

static struct account tell_foreign(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const char *image = cpu_name(scene->stack->cpu);

	return (struct account){
		.message =
			say(scene, "Built for %s, in an image for %s.",
			    first->unit->binary->cpu == CPU_OTHER ? "another CPU" : cpu_name(first->unit->binary->cpu),
			    image),
		.error_text = first->unit->binary->format == BINARY_PROGRAM ? "exec format error"
									    : "cannot open shared object file",
		.fix = say(scene,
			   "build or download it for %s. In a cross build, look at the stage that has "
			   "`--platform=$BUILDPLATFORM`.",
			   image),
	};
}

static bool has_native(const struct units *units, enum role role)
{
	vec_each(unit, units)
		if (!(*unit)->foreign && (role == ROLE_NONE ? (*unit)->role != ROLE_TOOLING : (*unit)->role == role))
			return true;
	return false;
}

/* Toolkits and some packages carry files for other CPUs beside their own. Those decide nothing. */
void check_platform(const struct scene *scene, struct causes *causes)
{
	const struct units *all = &scene->stack->cuda_units;
	bool any_native = has_native(all, ROLE_NONE), any_required = has_native(all, ROLE_REQUIRED);
	bool *native_beside = arena_alloc(scene->arena, scene->stack->components.count, sizeof(bool));

	vec_each(component, &scene->stack->components)
		native_beside[(*component)->index] = has_native(&(*component)->units, ROLE_NONE);
	vec_each(program, &scene->links->entry.units)
		if ((*program)->binary->cpu != scene->stack->cpu && (*program)->binary->cpu != CPU_OTHER)
			cause_add(scene, causes,
				  (struct cause){RULE_WRONG_PLATFORM, SEVERITY_FAIL, tell_foreign, .unit = *program});
	vec_each(item, all) {
		const struct unit *unit = *item;

		if (!unit->foreign || unit->role == ROLE_TOOLING)
			continue;
		bool alone = unit->node->package ? !native_beside[unit->component->index] : !any_required;
		bool decides = scene->links->options.only ? unit == scene->links->options.only
							  : !any_native || (unit->role == ROLE_REQUIRED && alone);

		if (decides || unit->role == ROLE_REQUIRED)
			cause_add(scene, causes,
				  (struct cause){RULE_WRONG_PLATFORM, decides ? SEVERITY_FAIL : SEVERITY_NOTE,
						 tell_foreign, .unit = unit, .lesser = !decides});
	}
}

static struct account tell_musl(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = "The image has musl, as Alpine does. CUDA and NVIDIA's driver are built for glibc, and do "
			   "not load with it.",
		.error_text = first->unit->binary->format == BINARY_PROGRAM ? "no such file or directory" : NULL,
		.fix = "base the final stage on a glibc distribution, such as `FROM debian:stable-slim`.",
	};
}

void check_musl(const struct scene *scene, struct causes *causes)
{
	vec_each(unit, &scene->stack->cuda_units)
		if (scene->stack->musl && is_judged(scene, *unit) && unit_is_elf(*unit))
			cause_add(scene, causes, (struct cause){RULE_MUSL, SEVERITY_FAIL, tell_musl, ON_FILE, *unit});
}
