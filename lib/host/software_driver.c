/* The driver of a host that is not a Jetson. */
#include "host/software.h"

static bool refuse_driver(const struct facts *facts, const struct gpu *gpu, struct version driver, struct error *error)
{
	const struct driver_branch *first = NULL, *last = NULL;

	if (driver.field[0] < 100)
		return error_set(error, ERROR_USAGE,
				 "%s is not a driver's number, such as 550.54.14; give a CUDA version as driver_cuda "
				 "(--driver-cuda)",
				 version_string(driver));
	if (!facts_branch(facts, driver))
		return error_set(error, ERROR_USAGE, "driver %s is older than %u, the oldest that cudafit knows",
				 version_string(driver), facts->branches.items[0].number);
	vec_each(branch, &facts->branches) {
		if (driver_supports(facts, branch->first, gpu)) {
			first = first ? first : branch;
			last = branch;
		}
	}
	if (!first)
		return error_set(error, ERROR_USAGE,
				 "no driver in the tables supports %s; give the number of one that does, or add its "
				 "branch with --facts",
				 gpu->name);
	bool early = driver.field[0] < first->number;
	const struct driver_branch *limit = early ? first : last;

	return error_set(error, ERROR_USAGE, "no such host: the %s driver for %s is %u (CUDA %s), so it cannot have %s",
			 early ? "first" : "last", gpu->name, limit->number, version_string(limit->cuda),
			 version_string(driver));
}

static struct version latest_driver(const struct facts *facts, const struct gpu *gpu)
{
	struct version driver = facts->branches.items[facts->branches.count - 1].first;

	vec_each(branch, &facts->branches)
		if (driver_supports(facts, branch->first, gpu))
			driver = branch->first;
	return driver;
}

/* The first driver to report this CUDA version; the newest for one above the tables. */
static bool driver_for_cuda(const struct facts *facts, struct version cuda, struct version *driver, struct error *error)
{
	const struct driver_branch *newest = &facts->branches.items[facts->branches.count - 1];

	vec_each(branch, &facts->branches) {
		if (version_compare(branch->cuda, cuda) == 0) {
			*driver = branch->first;
			return true;
		}
	}
	if (cuda.field[0] >= 100)
		return error_set(error, ERROR_USAGE,
				 "%s is not a CUDA version, such as 12.4; give a driver's number as "
				 "driver (--driver)",
				 version_string(cuda));
	*driver = newest->first;
	return version_compare(cuda, newest->cuda) > 0 ||
	       error_set(error, ERROR_USAGE, "no known driver reports CUDA %s", version_string(cuda));
}

/* `driver_cuda` must agree with the driver's number, except where the tables have run out. */
static bool apply_cuda(const struct facts *facts, struct version cuda, struct host *host, struct error *error)
{
	int order = version_compare(cuda, host->driver_cuda);
	bool newest = facts_branch(facts, host->driver) == &facts->branches.items[facts->branches.count - 1];

	if (order < 0 || (order > 0 && !newest))
		return error_set(error, ERROR_USAGE, "driver %s reports CUDA %s, not %s; give only one of the two",
				 version_string(host->driver), version_string(host->driver_cuda), version_string(cuda));
	host->beyond_tables |= order > 0;
	host->cuda_may_be_newer = false;
	host->driver_cuda = cuda;
	return true;
}

bool software_settle_driver(const struct facts *facts, const struct software *software, struct host *host,
			    const char **key, struct error *error)
{
	struct version driver = software->latest ? latest_driver(facts, &host->gpu) : software->driver;
	struct version cuda = version_of(software->driver_cuda.field[0], software->driver_cuda.field[1]);
	const struct driver_branch *branch = facts_branch(facts, driver);
	bool inferred = !version_known(driver);

	*key = version_known(software->jetpack) ? "jetpack" : "l4t";
	if (version_known(software->jetpack) || version_known(software->l4t))
		return error_set(error, ERROR_USAGE, "%s is not a Jetson: give its driver in place of %s",
				 host->gpu.name, *key);
	*key = inferred ? "driver_cuda" : "driver";
	if (inferred && !version_known(software->driver_cuda))
		return error_set(error, ERROR_USAGE,
				 "which driver does the %s have? Give driver (--driver): the number that nvidia-smi "
				 "shows, or 'latest'",
				 host->gpu.name);
	if (inferred && !driver_for_cuda(facts, cuda, &driver, error))
		return false;
	if (driver.count == 1 && branch && branch->number == driver.field[0])
		driver = branch->first;
	if (driver.field[0] >= 1000)
		return error_set(error, ERROR_USAGE, "%s is not a driver's number, such as 550.54.14",
				 version_string(driver));
	if (!host_with_driver(facts, host, driver, host))
		return refuse_driver(facts, &host->gpu, driver, error);
	host->driver_inferred = inferred;
	*key = "driver_cuda";
	return !version_known(software->driver_cuda) || apply_cuda(facts, cuda, host, error);
}
