#include "ingest/workers.h"

#include <pthread.h>
#include <sched.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/vec.h"

enum { TICK_MILLISECONDS = 200 };

struct crew {
	const struct work *work;
	unsigned jobs;
	atomic_size_t next;
	pthread_mutex_t lock; /* guards all below */
	pthread_cond_t left, turn;
	size_t tasks_done, finished;
	bool failed;
	struct error *error;
};

static bool run_in_turn(struct crew *crew, size_t index, struct error *error)
{
	const struct work *work = crew->work;

	if (!io_running(work->io, error) || (work->prepare && !work->prepare(index, work->context, error)))
		return false;
	pthread_mutex_lock(&crew->lock);
	while (index >= crew->tasks_done + crew->jobs && !crew->failed)
		pthread_cond_wait(&crew->turn, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
	if (!io_running(work->io, error) || !work->task(index, work->context, error))
		return false;
	pthread_mutex_lock(&crew->lock);
	crew->tasks_done++;
	pthread_cond_broadcast(&crew->turn);
	pthread_mutex_unlock(&crew->lock);
	return true;
}

static void *run_tasks(void *context)
{
	struct crew *crew = context;
	const struct work *work = crew->work;
	struct error error;
	bool failed = false;

	for (size_t index = crew->next++; index < work->count; index = crew->next++) {
		failed = !run_in_turn(crew, index, &error);
		if (failed)
			break;
	}
	pthread_mutex_lock(&crew->lock);
	/* A task may have stopped all reading itself, so another's "stopped" can arrive before the cause. */
	if (failed && (!crew->failed || io_error_is_cancellation(crew->error))) {
		work->io->stopped = true;
		crew->failed = true;
		*crew->error = error;
		pthread_cond_broadcast(&crew->turn);
	}
	crew->finished++;
	pthread_cond_signal(&crew->left);
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

/* False if they are still at work after one tick. */
static bool await_finish(struct crew *crew, size_t started)
{
	struct timespec until = io_deadline(TICK_MILLISECONDS);

	pthread_mutex_lock(&crew->lock);
	while (crew->finished < started && pthread_cond_timedwait(&crew->left, &crew->lock, &until) == 0)
		;
	bool finished = crew->finished == started;

	pthread_mutex_unlock(&crew->lock);
	return finished;
}

bool workers_run(const struct work *work, unsigned jobs, struct error *error)
{
	struct crew crew = {.work = work,
			    .jobs = jobs,
			    .turn = PTHREAD_COND_INITIALIZER,
			    .lock = PTHREAD_MUTEX_INITIALIZER,
			    .left = PTHREAD_COND_INITIALIZER,
			    .error = error};
	size_t wanted = MAX(jobs, work->preparers);
	auto_free pthread_t *threads = memory_new(wanted, sizeof(*threads));
	size_t started = 0;

	while (started < MIN(wanted, work->count) && pthread_create(&threads[started], NULL, run_tasks, &crew) == 0)
		started++;
	if (!started)
		run_tasks(&crew);
	while (started && !await_finish(&crew, started))
		if (work->tick)
			work->tick(work->context);
	while (started)
		pthread_join(threads[--started], NULL);
	pthread_cond_destroy(&crew.left);
	pthread_cond_destroy(&crew.turn);
	pthread_mutex_destroy(&crew.lock);
	return !crew.failed;
}

/* Empty if the file cannot be read. */
static const char *read_setting(struct arena *arena, const char *folder, const char *name)
{
	auto_text struct text text = {0};
	struct error ignored;

	file_read(path_join(arena, folder, name), KIB(64), &text, &ignored);
	return arena_string(arena, text_string(&text));
}

/* The quota of one group in whole CPUs, rounded up; 0 if it has none. */
static long quota_of(struct arena *arena, const char *folder, bool version_2)
{
	char *rest;
	long quota = strtol(read_setting(arena, folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us"), &rest, 10);
	long period = strtol(version_2 ? rest : read_setting(arena, folder, "cpu.cfs_period_us"), NULL, 10);

	return quota > 0 && period > 0 ? (quota - 1) / period + 1 : 0;
}

/* `line` is ID:CONTROLLERS:PATH. A group is bound by the quotas of all groups above it. */
static long apply_quotas(struct arena *arena, const char *line, long cpus)
{
	struct strings fields = strings_split(arena, line, ":");

	if (fields.count < 3)
		return cpus;
	struct strings controllers = strings_split(arena, fields.items[1], ",");
	bool version_2 = !*fields.items[1];

	if (!version_2 && !strings_contain(&controllers, "cpu"))
		return cpus;
	for (const char *group = path_clean(arena, fields.items[2]);; group = path_folder(arena, group)) {
		long quota = quota_of(arena, arena_printf(arena, "/sys/fs/cgroup%s%s", version_2 ? "" : "/cpu", group),
				      version_2);

		cpus = quota ? MIN(cpus, quota) : cpus;
		if (string_equal(group, "/"))
			return cpus;
	}
}

unsigned cpus_granted(void)
{
	auto_arena struct arena *arena = arena_new();
	struct strings groups = strings_split(arena, read_setting(arena, "/proc/self", "cgroup"), "\n");
	cpu_set_t allowed;
	long cpus = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed)
									 : sysconf(_SC_NPROCESSORS_ONLN);

	vec_each(line, &groups)
		cpus = apply_quotas(arena, *line, cpus);
	return (unsigned)MAX(cpus, 1);
}
