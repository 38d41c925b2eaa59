/* A file's CUDA version against the driver's: driver-too-old, minor-version-compat. */
#include "device/coverage.h"
#include "facts/cuda_errors.h"
#include "rules/builds.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static bool minor_version_compatible(const struct scene *scene, struct version cuda)
{
	const struct toolkit *toolkit = facts_toolkit(scene->facts, cuda);
	const struct host *host = scene->host;
	bool own_driver = !host->jetson && !scene->start->copy;

	if (!toolkit || !version_known(toolkit->minor_driver) || cuda.field[0] != scene->start->device.cuda.field[0])
		return false;
	return !own_driver || host->driver_inferred || version_compare(host->driver, toolkit->minor_driver) >= 0;
}

static bool is_newer(const struct scene *scene, const struct unit *unit)
{
	return version_compare(unit->cuda, scene->start->device.cuda) > 0;
}

bool is_too_new_for_driver(const struct scene *scene, const struct unit *unit)
{
	return unit->uses_runtime && is_newer(scene, unit) && !minor_version_compatible(scene, unit->cuda);
}

static struct version newest_cuda(const struct group *group)
{
	struct version newest = {0};

	vec_each(cause, &group->causes)
		if (version_compare((*cause)->unit->cuda, newest) > 0)
			newest = (*cause)->unit->cuda;
	return newest;
}

static const char *say_compat_package(const struct scene *scene, struct version cuda)
{
	const struct host *host = scene->host;
	const struct toolkit *toolkit = facts_toolkit(scene->facts, cuda);
	bool possible = !host->jetson && !host->wsl && host->gpu.data_center && toolkit &&
			numbers_contain(&toolkit->compat_hosts, host->driver.field[0]);

	if (host->jetson)
		vec_each(upgrade, &host->jetson->upgrades)
			possible |= version_compare(*upgrade, cuda) == 0;
	if (!possible || scene->stack->driver_copies.count || !scene->stack->is_root)
		return NULL;
	return say(scene, "install cuda-compat-%u-%u in the image%s", cuda.field[0], cuda.field[1],
		   host->jetson ? " and put its folder on LD_LIBRARY_PATH" : "");
}

/* The first later JetPack that this module takes, and whose own CUDA is of this major. */
static const char *say_newer_jetpack(const struct scene *scene, struct version cuda)
{
	vec_each(release, &scene->facts->jetson_releases)
		if (!release->preview && release->cuda.field[0] == cuda.field[0] &&
		    version_compare(release->cuda, cuda) >= 0 && jetson_supports(release, scene->host->gpu.jetson))
			return say(scene, "flash JetPack %s", version_string(release->jetpack));
	return NULL;
}

/* Why a driver of the right major is not enough. */
static const char *say_minor_version_bar(const struct scene *scene, struct version cuda)
{
	const struct toolkit *toolkit = facts_toolkit(scene->facts, cuda);

	if (toolkit && version_known(toolkit->minor_driver))
		return say(scene, ", and minor-version compatibility starts with driver %s",
			   version_string(toolkit->minor_driver));
	return say(scene, ", and CUDA %u has no minor-version compatibility", cuda.field[0]);
}

static struct account tell_too_old(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct version cuda = first->unit->cuda, driver = scene->start->device.cuda;
	const char *published = say_published_builds(scene, group);
	const struct toolkit *own = facts_toolkit(scene->facts, driver);
	const char *older = own && version_known(own->minor_driver)
				    ? say(scene, "use a build for CUDA %u", driver.field[0])
				    : say(scene, "use a build for CUDA %s or older", version_string(driver));

	return (struct account){
		.title = group->files > 1 ? say(scene, "%s needs a newer %s", say_cuda(scene, cuda),
						scene->host->jetson ? "JetPack" : "driver")
					  : NULL,
		.message = say(scene, "Built with %s%s. %s is for CUDA %s%s.%s%s", say_cuda(scene, cuda),
			       group->files > 1 ? say(scene, ": %s", say_titles(scene, group)) : "",
			       say_driver_in_effect(scene), version_string(driver),
			       cuda.field[0] == driver.field[0] ? say_minor_version_bar(scene, cuda) : "",
			       group->no_driver_helps ? " No newer driver makes it run on this GPU." : "",
			       say_loose_requirement(scene)),
		.fix = say_either(
			scene, scene->host->gpu.jetson ? say_newer_jetpack(scene, cuda) : say_driver(scene, group),
			published ? published : older, group->no_driver_helps ? NULL : say_compat_package(scene, cuda)),
	};
}

static struct account tell_minor_version(const struct scene *scene, const struct cause *first,
					 const struct group *group)
{
	struct version cuda = newest_cuda(group), driver = scene->start->device.cuda;
	const struct toolkit *toolkit = facts_toolkit(scene->facts, cuda);
	bool matters = first->severity > SEVERITY_NOTE && toolkit && !scene->host->jetson;

	return (struct account){
		.title =
			say(scene, "CUDA %s runs on this CUDA %s driver", version_string(cuda), version_string(driver)),
		.message = say(scene,
			       "Built with up to CUDA %s, and able to load here: %s. Only what is newer than %s would "
			       "fail: PTX made at run time, or a new API call.",
			       version_string(cuda), say_titles(scene, group), version_string(driver)),
		.fix = matters ? say(scene, "use driver %s or newer.", version_string(toolkit->driver)) : NULL,
	};
}

/* Without a runtime to refuse it first, a cubin of a later major reaches a driver that cannot parse it. */
static bool has_unreadable_cubin(const struct scene *scene, const struct unit *unit, const struct coverage *coverage)
{
	return unit->binary->toolkit.field[0] > scene->start->device.cuda.field[0] && coverage->count[LOAD_CUBIN];
}

static void check_runtime_version(const struct scene *scene, struct causes *causes, const struct unit *unit)
{
	struct cause cause = {RULE_DRIVER_TOO_OLD, too_old_severity(scene), tell_too_old, ON_FILE, unit};

	if (is_too_new_for_driver(scene, unit)) {
		cause.cuda_error = CUDA_INSUFFICIENT_DRIVER;
		cause_add(scene, causes, cause);
		return;
	}
	struct coverage coverage = coverage_of(scene->facts, unit->binary, &scene->start->device);

	if (!unit->uses_runtime && has_unreadable_cubin(scene, unit, &coverage)) {
		cause.cuda_error = CUDA_INVALID_IMAGE;
		cause_add(scene, causes, cause);
	} else if (unit->uses_runtime && (!coverage.portable || coverage_loading(&coverage))) {
		cause_add(scene, causes,
			  (struct cause){RULE_MINOR_VERSION_COMPAT, SEVERITY_NOTE, tell_minor_version, ON_FILE, unit});
	}
}

void check_runtime_versions(const struct scene *scene, struct causes *causes)
{
	vec_each(unit, &scene->stack->cuda_units)
		if (is_newer(scene, *unit) && is_judged(scene, *unit) &&
		    (!is_wrong_arm_build(scene, *unit) || is_too_new_for_driver(scene, *unit)))
			check_runtime_version(scene, causes, *unit);
}
