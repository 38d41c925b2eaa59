#include "check_plan.h"

#include "base/file.h"
#include "base/limits.h"
#include "console.h"

struct planner {
	struct arena *arena;
	const struct hosts *hosts;
	const struct strings *labels;
	struct plan plan;
	struct map images;     /* by reference */
	struct map subjects;   /* by how and where they start, to their index in their image */
	struct map placements; /* by placement_key(), to a bool for each host */
};

/* A line of --images-from, without its comment and the quotes that it may have been pasted with. */
static const char *listed_image(struct arena *arena, const char *line)
{
	char *name = string_trim(arena_string(arena, line));
	char *comment = name[0] == '#' ? name : strstr(name, " #");

	if (comment)
		*comment = 0;
	size_t length = strlen(string_trim(name));

	if (length >= 2 && strchr("\"'", name[0]) && name[length - 1] == name[0])
		return arena_bytes(arena, name + 1, length - 2);
	return name;
}

static bool read_image_list(struct invocation *run, const char *path, struct strings *images)
{
	auto_text struct text list = {0};
	size_t before = images->count;

	if (!file_read_text(path, LIMIT_IMAGE_LIST, &list, &run->error))
		return false;
	if (strlen(text_string(&list)) != list.length)
		return error_set(&run->error, ERROR_USAGE, "%s holds NUL bytes; save it as UTF-8 text", path);
	struct strings lines = strings_split(run->arena, text_string(&list), "\r\n");

	vec_each(line, &lines) {
		const char *image = listed_image(run->arena, *line);

		if (*image)
			vec_push(run->arena, images, image);
	}
	return images->count > before || error_set(&run->error, ERROR_USAGE, "%s lists no image", path);
}

static bool read_inputs(struct invocation *run, struct strings *images, struct workloads *workloads)
{
	const struct options *options = &run->options;

	*images = options->operands;
	if (options->images_from && !read_image_list(run, options->images_from, images))
		return false;
	vec_each(path, &options->workloads)
		if (!workloads_read(run->arena, *path, workloads, &run->error))
			return false;
	workloads_forget_ids(run->arena, workloads);
	if (options->workloads.count && !workloads->count)
		print_message("no container of the workloads asks for a GPU");
	return images->count || options->workloads.count ||
	       error_set(&run->error, ERROR_USAGE, "name an image, as in: cudafit check IMAGE --gpu H100 --driver 580");
}

static struct planned_image *find_image(struct planner *planner, const char *reference)
{
	struct planned_image *image = map_get(&planner->images, reference);

	if (!image) {
		image = arena_object(planner->arena, struct planned_image);
		image->reference = reference;
		map_put(planner->arena, &planner->images, reference, image);
		vec_push(planner->arena, &planner->plan, image);
	}
	return image;
}

/* For each host, whether the workload may be scheduled there. */
static const bool *find_admitted(struct planner *planner, const struct placement *placement)
{
	const char *key = placement_key(planner->arena, placement);
	bool *admitted = map_get(&planner->placements, key);

	if (admitted)
		return admitted;
	admitted = arena_alloc(planner->arena, planner->hosts->count, sizeof(*admitted));
	for (size_t i = 0; i < planner->hosts->count; i++)
		admitted[i] = placement_admits(placement, &planner->hosts->items[i]);
	map_put(planner->arena, &planner->placements, key, admitted);
	return admitted;
}

static struct subject new_subject(struct planner *planner, struct planned_image *image, const struct workload *workload,
				  const bool *admitted)
{
	struct subject subject = {image->reference};
	bool schedulable = false;

	for (size_t i = 0; i < planner->hosts->count; i++) {
		const struct host *host = &planner->hosts->items[i];

		schedulable |= admitted[i];
		if (!admitted[i] || !host_is_meant_for(host, image->reference))
			continue;
		vec_push(planner->arena, &subject.labels, planner->labels->items[i]);
		vec_push(planner->arena, &image->hosts,
			 workload ? workload_on_host(planner->arena, workload, host) : *host);
	}
	if (!subject.labels.count)
		subject.not_judged = schedulable ? "Not judged: no host lists it under `images` in the policy."
						 : "Not judged: no host fits its node name, selector and affinity.";
	return subject;
}

/* `workload` is NULL for an image that is named by itself. */
static void add_subject(struct planner *planner, const char *reference, const struct workload *workload)
{
	static const struct placement anywhere;
	struct arena *arena = planner->arena;
	struct planned_image *image = find_image(planner, reference);
	const bool *admitted = find_admitted(planner, workload ? &workload->placement : &anywhere);
	auto_text struct text key = {0};

	text_append(&key, admitted, planner->hosts->count * sizeof(*admitted));
	text_printf(&key, "%c%s", workload ? 'w' : 'i', workload ? workload_start_key(arena, workload) : reference);
	size_t *index = map_get_bytes(&planner->subjects, key.bytes, key.length);

	if (!index) {
		index = arena_object(arena, size_t);
		*index = image->subjects.count;
		map_put_bytes(arena, &planner->subjects, arena_bytes(arena, key.bytes, key.length), key.length, index);
		vec_push(arena, &image->subjects, new_subject(planner, image, workload, admitted));
	}
	if (workload)
		vec_push(arena, &image->subjects.items[*index].workloads, workload);
}

bool plan_check(struct invocation *run, struct hosts *hosts, struct strings *labels, struct plan *plan)
{
	const struct options *options = &run->options;
	struct planner planner = {run->arena, hosts, labels};
	struct workloads workloads = {0};
	struct strings images;

	if (!read_inputs(run, &images, &workloads) || !invocation_hosts(run, true, hosts))
		return false;
	*labels = report_host_labels(run->arena, hosts);
	vec_each(image, &images)
		add_subject(&planner, *image, NULL);
	vec_each(workload, &workloads)
		add_subject(&planner, workload->image, workload);
	for (size_t i = options->shard; i < planner.plan.count; i += options->shards ?: 1)
		vec_push(run->arena, plan, planner.plan.items[i]);
	return true;
}
