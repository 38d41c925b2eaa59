#include "check/findings.h"

#include <string.h>

#include "base/limits.h"

struct cluster {
	struct group group;
	const struct weighed *first;
};

/* The files that say most about a cause come first: what the user named, a framework's core, the runtime. */
static unsigned rank(const struct cause *cause)
{
	const struct unit *unit = cause->unit;

	if (!unit || (cause->process && cause->process->entry))
		return 0;
	if (unit_is_framework_core(unit))
		return unit->has_kernels ? 1 : 2;
	if (unit->role == ROLE_REQUIRED || unit->role == ROLE_ALTERNATIVE)
		return 3;
	return unit_is_runtime(unit) ? 4 : 5;
}

static int compare_causes(const void *left, const void *right)
{
	const struct cause *a = *(const struct cause *const *)left, *b = *(const struct cause *const *)right;
	int order = cause_path(a) && cause_path(b) ? strcmp(cause_path(a), cause_path(b)) : 0;

	if (rank(a) != rank(b))
		return rank(a) < rank(b) ? -1 : 1;
	return order ? order : (a > b) - (a < b);
}

/* Beside a failure, the same rule's warnings of missing features and caveats are noise. */
static struct weighed quieten(const struct weighing *weighing, struct weighed weighed)
{
	const uint64_t fatal =
		rule_bit(RULE_NO_KERNEL_IMAGE) | rule_bit(RULE_DRIVER_TOO_OLD) | rule_bit(RULE_SBSA_ON_JETSON);
	struct cause *cause = &weighed.cause;
	uint64_t explains = cause->rule == RULE_COMPILER_MISMATCH ? fatal : fatal & rule_bit(cause->rule);
	bool repeats = cause->severity == SEVERITY_WARN && (weighing->failing & explains);

	if (repeats && !weighed.ignore) {
		cause->severity = SEVERITY_NOTE;
		cause->lesser = true;
	}
	return weighed;
}

static size_t wording_of(const struct cause *cause)
{
	return cause->words ? (size_t)cause->words : (size_t)cause->tell;
}

/* One fault of one file, whichever process meets it. */
static const char *fault_key(struct arena *arena, const struct cause *cause)
{
	return arena_printf(arena, "%zx %p %s", wording_of(cause), (const void *)cause->unit,
			    cause->key ? cause->key : "");
}

/* With `coarse`, causes that differ only in their own key are one. */
static const char *cluster_key(struct arena *arena, const struct weighed *weighed, bool coarse)
{
	const struct cause *cause = &weighed->cause;

	return arena_printf(arena, "%zx %d %d %d %d %u %d %p %s", wording_of(cause), cause->rule, cause->severity,
			    weighed->raised, cause->lesser, cause->cuda_error, weighed->standing,
			    (const void *)weighed->ignore, cause->key && !coarse ? cause->key : "");
}

static const char *say_standing(struct arena *arena, const struct cluster *cluster, const struct cause *first)
{
	const struct unit *subject = first->bearing == ON_PROCESS ? first->process->root : first->unit;

	switch (cluster->first->standing) {
	case STANDING_FEATURE:
		return arena_printf(arena, " The rest runs, so only a feature of %s is missing.",
				    cluster->group.titles > 1 ? "each package" : unit_title(subject));
	case STANDING_OPTIONAL:
		return " This part is optional: it matters only to a program that uses it.";
	case STANDING_UNUSED:
		return " Nothing that decides the verdict depends on this.";
	default:
		return "";
	}
}

static const char *say_level(const struct cluster *cluster)
{
	if (!cluster->first->raised)
		return "";
	return cluster->first->cause.severity == SEVERITY_FAIL ? " It is the policy that makes this a failure."
							       : " It is the policy that makes this a warning.";
}

static void add_paths(const struct scene *scene, struct cluster *cluster, struct arena *arena, struct finding *finding)
{
	struct map seen = {0}, titles = {0};

	vec_each(cause, &cluster->group.causes) {
		if (cause_path(*cause) && map_mark(scene->arena, &seen, cause_path(*cause)))
			vec_push(arena, &finding->paths, arena_string(arena, cause_path(*cause)));
		if ((*cause)->unit)
			map_mark(scene->arena, &titles, unit_title((*cause)->unit));
	}
	cluster->group.titles = titles.count;
	cluster->group.files = finding->paths.count;
}

static void add_origin(const struct scene *scene, const struct cause *first, const struct result *result,
		       struct arena *arena, struct finding *finding)
{
	const struct node *node = first->unit   ? first->unit->node
				  : first->path ? inventory_find_link(scene->stack->inventory, first->path)
						: NULL;

	if (node && node->package)
		finding->component = arena_string(arena, node->package->name);
	if (node && node->layer < result->image->layers.count) {
		finding->layer = &result->image->layers.items[node->layer];
		finding->layer_number = node->layer + 1;
	}
}

static struct finding make_finding(const struct scene *scene, struct cluster *cluster, const struct advice *advice,
				   const struct result *result, struct arena *arena)
{
	struct group *group = &cluster->group;

	vec_sort(&group->causes, compare_causes);
	const struct cause *first = group->causes.items[0];
	const struct cuda_error *error = facts_error(scene->facts, first->cuda_error);
	struct finding finding = {.rule = first->rule,
				  .severity = first->severity,
				  .raised = cluster->first->raised,
				  .lesser = first->lesser,
				  .cuda_error = first->cuda_error};

	add_paths(scene, cluster, arena, &finding);
	add_origin(scene, first, result, arena, &finding);
	if (first->severity == SEVERITY_FAIL) {
		group->driver = advice->driver[first->rule];
		group->no_driver_helps = advice->searched && !version_known(group->driver);
	}
	group->code_runs = advice->code_runs;
	struct account account = first->words ? *first->words : first->tell(scene, first, group);

	finding.title = arena_string(arena, account.title);
	finding.message = arena_printf(arena, "%s%s%s", account.message, say_standing(scene->arena, cluster, first),
				       say_level(cluster));
	finding.error_text = arena_string(arena, account.error_text || !first->cuda_error || !error ? account.error_text
												    : error->message);
	finding.fix = arena_string(arena, account.fix);
	return finding;
}

void findings_add(const struct scene *scene, const struct weighing *weighing, const struct advice *advice,
		  enum launch launch, struct arena *arena, struct result *result)
{
	VEC(struct cluster *) clusters = {0};
	struct map by_key = {0}, deciding = {0};
	/* One array, so that the order of the causes' addresses is the order in which they were found. */
	struct weighed *quietened = arena_alloc(scene->arena, weighing->causes.count, sizeof(*quietened));

	vec_each(item, &weighing->causes)
		if (item->cause.process && item->standing == STANDING_DECIDES && !item->cause.lesser)
			map_mark(scene->arena, &deciding, fault_key(scene->arena, &item->cause));
	vec_each(item, &weighing->causes) {
		if ((item->standing != STANDING_DECIDES || item->cause.lesser) && item->cause.process &&
		    map_get(&deciding, fault_key(scene->arena, &item->cause)))
			continue;
		struct weighed *weighed = quietened++;

		*weighed = quieten(weighing, *item);
		const char *key = cluster_key(scene->arena, weighed, clusters.count >= LIMIT_FINDINGS);
		struct cluster *cluster = map_get(&by_key, key);

		if (!cluster) {
			cluster = arena_object(scene->arena, struct cluster);
			cluster->first = weighed;
			map_put(scene->arena, &by_key, key, cluster);
			vec_push(scene->arena, &clusters, cluster);
		}
		vec_push(scene->arena, &cluster->group.causes, &weighed->cause);
	}
	vec_each(cluster, &clusters) {
		struct finding finding = make_finding(scene, *cluster, advice, result, arena);

		finding.launch = launch;
		if ((*cluster)->first->ignore)
			vec_push(arena, &result->ignored, (struct ignored_finding){finding, (*cluster)->first->ignore});
		else
			vec_push(arena, &result->findings, finding);
	}
}

/* The same cause on the same files; the wording may differ between launch modes. */
static const char *identity(struct arena *arena, const struct finding *finding)
{
	return arena_printf(arena, "%d %d %d %u %s\n%s\n%s", finding->rule, finding->severity, finding->lesser,
			    finding->cuda_error, finding->title ? finding->title : "",
			    finding->error_text ? finding->error_text : "", strings_join(arena, &finding->paths, "\n"));
}

/* True if the finding was seen under the other launch mode, which then holds for both. */
static bool merge_launches(struct arena *arena, struct map *seen, struct finding *kept)
{
	const char *key = identity(arena, kept);
	struct finding *earlier = map_get(seen, key);

	if (earlier && earlier->launch != kept->launch) {
		earlier->launch = LAUNCH_UNSET;
		return true;
	}
	map_put(arena, seen, key, kept);
	return false;
}

static int compare_findings(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->severity != b->severity)
		return a->severity > b->severity ? -1 : 1;
	if (a->lesser != b->lesser)
		return a->lesser ? 1 : -1;
	/* What holds under every launch mode comes first. */
	if (a->launch != b->launch)
		return a->launch < b->launch ? -1 : 1;
	if (a->rule != b->rule)
		return a->rule < b->rule ? -1 : 1;
	int order = strcmp(a->paths.count ? a->paths.items[0] : "", b->paths.count ? b->paths.items[0] : "");

	return order ? order : strcmp(a->message, b->message);
}

void findings_settle(struct result *result)
{
	auto_arena struct arena *scratch = arena_new();
	struct map seen = {0}, seen_ignored = {0};
	size_t kept = 0;

	vec_each(finding, &result->findings) {
		result->findings.items[kept] = *finding;
		kept += !merge_launches(scratch, &seen, &result->findings.items[kept]);
	}
	result->findings.count = kept;
	kept = 0;
	vec_each(ignored, &result->ignored) {
		result->ignored.items[kept] = *ignored;
		kept += !merge_launches(scratch, &seen_ignored, &result->ignored.items[kept].finding);
	}
	result->ignored.count = kept;
	vec_sort(&result->findings, compare_findings);
}
