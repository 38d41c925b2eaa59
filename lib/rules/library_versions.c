/* The wrong copy of a library: symbol-version, missing-symbol, mixed-versions. */
#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "rules/checks.h"
#include "rules/install.h"
#include "rules/phrases.h"

/* "/usr/lib/libx.so.1 (LD_LIBRARY_PATH)": the copy that an edge leads to, and why it won when it was first loaded. */
static const char *say_winner(const struct scene *scene, const struct edge *edge)
{
	const struct edge *first = edge->target->via ? edge->target->via : edge;

	return say(scene, "%s (%s)", edge->target->unit->path, choice_reason(scene->arena, &first->choice));
}

/* The highest version that a library defines of the same series: GLIBC_2.35 for GLIBC_2.38. */
static const char *highest_defined(const struct binary *provider, const char *wanted)
{
	size_t series = strcspn(wanted, "0123456789");
	const char *highest = NULL;

	vec_each(version, &provider->version_definitions)
		if (strncmp(*version, wanted, series) == 0 && isdigit((unsigned char)(*version)[series]) &&
		    (!highest || strverscmp(*version, highest) > 0))
			highest = *version;
	return highest;
}

static struct account tell_symbol_version(const struct scene *scene, const struct cause *first,
					  const struct group *group)
{
	const struct fault *fault = first->detail;
	const char *highest = highest_defined(fault->edge->target->unit->binary, fault->name);

	return (struct account){
		.message =
			say(scene, "Needs %s of %s. The loader picks %s, which %s.", fault->name, fault->edge->name,
			    say_winner(scene, fault->edge), highest ? say(scene, "ends at %s", highest) : "lacks it"),
		.error_text = say(scene, "%s: version '%s' not found", fault->edge->choice.path, fault->name),
		.fix = "build it on the same distribution release as the final stage, or base the final stage on the "
		       "build's.",
	};
}

static const struct unit *copy_with_symbol(const struct scene *scene, const struct fault *fault)
{
	vec_each(unit, stack_named(scene->stack, fault->edge->name))
		if (!(*unit)->foreign && (*unit)->role != ROLE_TOOLING &&
		    strings_contain(&(*unit)->binary->exports, fault->name))
			return *unit;
	return NULL;
}

/* The version that a symbol's name ends in, as nvJitLink's do; else the next minor of the copy that lacks it. */
static struct version version_with_symbol(const struct unit *lacking, const char *symbol)
{
	const char *minor = strrchr(symbol, '_');
	const char *major = minor ? memrchr(symbol, '_', (size_t)(minor - symbol)) : NULL;

	if (major && isdigit((unsigned char)major[1]) && isdigit((unsigned char)minor[1]))
		return version_of(version_prefix(major + 1).field[0], version_prefix(minor + 1).field[0]);
	return version_of(lacking->version.field[0], lacking->version.field[1] + 1);
}

static struct account tell_symbol(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct fault *fault = first->detail;
	const struct unit *winner = fault->edge->target->unit, *better = copy_with_symbol(scene, fault);
	const char *name = fault->edge->name;
	const char *install =
		say_install(scene, winner, &(struct strings){&name, 1}, version_with_symbol(winner, fault->name));
	const char *fix = install ? say(scene, "upgrade %s: %s.", unit_title(winner), install)
				  : say(scene, "upgrade %s.", unit_title(winner));

	if (better)
		fix = say(scene, "let the copy that has it win: %s.",
			  say_library_path(scene, path_folder(scene->arena, better->path)));
	return (struct account){
		.message = say(scene, "Needs %s. The loader picks %s, version %s, which lacks it.%s", fault->name,
			       say_winner(scene, fault->edge), version_string(version_cut(winner->version, 3)),
			       first->severity == SEVERITY_FAIL ? "" : " It starts, and stops when that is called."),
		.error_text = say(scene, "undefined symbol: %s", fault->name),
		.fix = fix,
	};
}

static struct account tell_mixed_parts(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct fault *fault = first->detail;
	const char *title = unit_title(first->unit);

	return (struct account){
		.message = say(scene, "%s's parts must be of one version. %s is %s, and the loader adds %s from %s.",
			       title, fault->other->node->name, version_string(version_cut(fault->other->version, 3)),
			       version_string(version_cut(fault->edge->target->unit->version, 3)),
			       say_winner(scene, fault->edge)),
		.error_text = "CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH, or an undefined symbol",
		.fix = say(scene, "keep one %s in the image, or let one folder win for all of it: %s.", title,
			   say_library_path(scene, path_folder(scene->arena, fault->other->path))),
	};
}

static struct account tell_mixed_major(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct fault *fault = first->detail;
	const struct unit *follower = fault->edge ? fault->other : first->unit,
			  *leader = fault->edge ? first->unit : fault->other;

	return (struct account){
		.message = say(scene, "Built for CUDA %u, and loaded together with %s, which is for CUDA %u.",
			       first->unit->cuda.field[0], fault->other->path, fault->other->cuda.field[0]),
		.fix = say(scene, "install the CUDA %u build of %s.", leader->cuda.field[0], unit_title(follower)),
	};
}

static void check_fault(const struct scene *scene, struct causes *causes, const struct process_fault *found)
{
	const struct fault *fault = found->fault;
	const struct unit *unit = fault->object->unit;
	/* Otherwise a function is bound at its first call. */
	bool bound_at_once = unit->binary->bind_now || found->process->python;
	struct cause cause;

	if (fault->kind == FAULT_VERSION && !scene->stack->musl)
		cause = (struct cause){RULE_SYMBOL_VERSION, SEVERITY_FAIL, tell_symbol_version,
				       .key = fault->edge->name};
	else if (fault->kind == FAULT_SYMBOL)
		cause = (struct cause){RULE_MISSING_SYMBOL, bound_at_once ? SEVERITY_FAIL : SEVERITY_WARN, tell_symbol,
				       .key = fault->edge->name};
	else if (fault->kind == FAULT_MIXED_PARTS)
		cause = (struct cause){RULE_MIXED_VERSIONS, SEVERITY_FAIL, tell_mixed_parts};
	else if (fault->kind == FAULT_MIXED_MAJOR)
		cause = (struct cause){RULE_MIXED_VERSIONS, SEVERITY_WARN, tell_mixed_major, .key = fault->other->path};
	else
		return;
	/* A script may make another copy win. */
	bool uncertain = found->process->path_may_change && fault->edge &&
			 stack_named(scene->stack, fault->edge->name)->count > 1;

	if ((found->soft || uncertain) && cause.severity == SEVERITY_FAIL)
		cause.severity = SEVERITY_WARN;
	cause.bearing = ON_PROCESS;
	cause.unit = unit;
	cause.process = found->process;
	cause.detail = fault;
	cause_add(scene, causes, cause);
}

void check_library_versions(const struct scene *scene, struct causes *causes)
{
	vec_each(found, &scene->links->faults)
		check_fault(scene, causes, found);
}

static bool supports(const struct gpu_support *support, unsigned sm)
{
	return sm >= support->lowest && (!support->highest || sm <= support->highest);
}

static struct account tell_unsupported_gpu(const struct scene *scene, const struct cause *first,
					   const struct group *group)
{
	const struct gpu_support *own = first->detail, *rows = first->unit->known->gpus.items;
	const char *title = unit_title(first->unit), *fix = NULL;
	unsigned sm = scene->host->gpu.sm;

	for (size_t i = 0; i < first->unit->known->gpus.count; i++) {
		if (supports(&rows[i], sm) && &rows[i] < own)
			fix = say(scene, "install a %s older than %s.", title, version_string(rows[i + 1].from));
		else if (supports(&rows[i], sm) && !fix)
			fix = say(scene, "install %s %s or newer.", title, version_string(rows[i].from));
	}
	return (struct account){
		.message = say(scene, "%s %s supports %s sm_%u, and this GPU is sm_%u.", title,
			       version_string(version_cut(first->unit->version, 3)),
			       sm < own->lowest ? "GPUs from" : "GPUs up to",
			       sm < own->lowest ? own->lowest : own->highest, sm),
		.fix = fix,
	};
}

/* Some libraries check the GPU themselves, and refuse one for which their PTX would load. */
static void check_supported_gpu(const struct scene *scene, struct causes *causes, const struct unit *unit)
{
	const struct gpu_support *own = NULL;
	unsigned sm = scene->host->gpu.sm;

	vec_each(support, &unit->known->gpus)
		if (version_compare(support->from, unit->version) <= 0)
			own = support;
	if (own && !supports(own, sm) && unit->origin.build != ARM_TEGRA)
		cause_add(scene, causes,
			  (struct cause){RULE_LIBRARY_UNSUPPORTED_GPU, SEVERITY_FAIL, tell_unsupported_gpu, ON_FILE,
					 unit, .detail = own, .key = unit->known->title});
}

void check_supported_gpus(const struct scene *scene, struct causes *causes)
{
	vec_each(unit, &scene->stack->cuda_units)
		if ((*unit)->known && (*unit)->known->gpus.count && is_judged(scene, *unit) &&
		    !is_wrong_arm_build(scene, *unit))
			check_supported_gpu(scene, causes, *unit);
}
