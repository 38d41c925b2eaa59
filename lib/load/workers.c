#include "load/workers.h"

#include <pthread.h>
#include <sys/param.h>
#include <time.h>

enum {
	TICK_NANOSECONDS = 200 * 1000 * 1000,
	SECOND_NANOSECONDS = 1000 * 1000 * 1000,
};

struct crew {
	const struct work *work;
	atomic_size_t next;
	pthread_mutex_t lock; /* guards all below */
	pthread_cond_t left;
	size_t finished;
	bool failed;
	struct error *error;
};

static void *run_tasks(void *context)
{
	struct crew *crew = context;
	const struct work *work = crew->work;
	struct error error;
	bool failed = false;

	for (size_t index = crew->next++; index < work->count; index = crew->next++) {
		failed = !watch_running(work->watch, &error) || !work->task(index, work->context, &error);
		if (failed)
			break;
	}
	pthread_mutex_lock(&crew->lock);
	/* A task may have stopped the watch itself, so another's "stopped" can arrive before the cause. */
	if (failed && (!crew->failed || watch_caused(crew->error))) {
		work->watch->stopped = true;
		crew->failed = true;
		*crew->error = error;
	}
	crew->finished++;
	pthread_cond_signal(&crew->left);
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

/* False if they are still at work after one tick. */
static bool await_finish(struct crew *crew, size_t started)
{
	struct timespec until;

	clock_gettime(CLOCK_REALTIME, &until);
	until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / SECOND_NANOSECONDS;
	until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % SECOND_NANOSECONDS;
	pthread_mutex_lock(&crew->lock);
	while (crew->finished < started && pthread_cond_timedwait(&crew->left, &crew->lock, &until) == 0)
		;
	bool finished = crew->finished == started;

	pthread_mutex_unlock(&crew->lock);
	return finished;
}

bool workers_run(const struct work *work, unsigned jobs, struct error *error)
{
	struct crew crew = {
		.work = work, .lock = PTHREAD_MUTEX_INITIALIZER, .left = PTHREAD_COND_INITIALIZER, .error = error};
	auto_free pthread_t *threads = memory_new(jobs, sizeof(*threads));
	size_t started = 0;

	while (started < MIN(jobs, work->count) && pthread_create(&threads[started], NULL, run_tasks, &crew) == 0)
		started++;
	if (!started)
		run_tasks(&crew);
	while (started && !await_finish(&crew, started))
		work->tick(work->tick_context);
	while (started)
		pthread_join(threads[--started], NULL);
	pthread_cond_destroy(&crew.left);
	pthread_mutex_destroy(&crew.lock);
	return !crew.failed;
}
