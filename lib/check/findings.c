#include "check/findings.h"

#include <string.h>

#include "base/limits.h"

struct cluster {
	struct diagnostic_group group;
	const struct weighed *first;
};

/* The files that say most about a diagnostic come first: what the user named, a framework's core, the runtime. */
static unsigned rank(const struct diagnostic *diagnostic)
{
	const struct binary_file *file = diagnostic->file;

	if (!file || (diagnostic->load && diagnostic->load->entry))
		return 0;
	if (file_is_framework_core(file))
		return file->has_kernels ? 1 : 2;
	if (file->role == ROLE_REQUIRED || file->role == ROLE_ALTERNATIVE)
		return 3;
	return file_is_runtime(file) ? 4 : 5;
}

static int compare_diagnostics(const void *left, const void *right)
{
	const struct diagnostic *a = *(const struct diagnostic *const *)left,
				*b = *(const struct diagnostic *const *)right;
	int order = diagnostic_path(a) && diagnostic_path(b) ? strcmp(diagnostic_path(a), diagnostic_path(b)) : 0;

	if (rank(a) != rank(b))
		return rank(a) < rank(b) ? -1 : 1;
	return order ? order : (a > b) - (a < b);
}

/* Beside a failure, the same rule's warnings of missing features and caveats are noise. */
static struct weighed quieten(const struct weighing *weighing, struct weighed weighed)
{
	const uint64_t fatal =
		rule_bit(RULE_NO_KERNEL_IMAGE) | rule_bit(RULE_DRIVER_TOO_OLD) | rule_bit(RULE_SBSA_ON_JETSON);
	struct diagnostic *diagnostic = &weighed.diagnostic;
	uint64_t explains = diagnostic->rule == RULE_COMPILER_MISMATCH ? fatal : fatal & rule_bit(diagnostic->rule);
	bool repeats = diagnostic->severity == SEVERITY_WARN && (weighing->failing & explains);

	if (repeats && !weighed.ignore) {
		diagnostic->severity = SEVERITY_NOTE;
		diagnostic->lesser = true;
	}
	return weighed;
}

static size_t wording_of(const struct diagnostic *diagnostic)
{
	return diagnostic->words ? (size_t)diagnostic->words : (size_t)diagnostic->format;
}

/* One link_error of one file, whichever process meets it. */
static const char *fault_key(struct arena *arena, const struct diagnostic *diagnostic)
{
	return arena_printf(arena, "%zx %p %s", wording_of(diagnostic), (const void *)diagnostic->file,
			    diagnostic->key ? diagnostic->key : "");
}

/* With `coarse`, diagnostics that differ only in their own key are one. */
static const char *cluster_key(struct arena *arena, const struct weighed *weighed, bool coarse)
{
	const struct diagnostic *diagnostic = &weighed->diagnostic;

	return arena_printf(arena, "%zx %d %d %d %d %u %d %p %s", wording_of(diagnostic), diagnostic->rule,
			    diagnostic->severity, weighed->raised, diagnostic->lesser, diagnostic->cuda_error,
			    weighed->standing, (const void *)weighed->ignore,
			    diagnostic->key && !coarse ? diagnostic->key : "");
}

static const char *describe_standing(struct arena *arena, const struct cluster *cluster, const struct diagnostic *first)
{
	const struct binary_file *subject = first->bearing == ON_PROCESS ? first->load->root : first->file;

	switch (cluster->first->standing) {
	case STANDING_FEATURE:
		return arena_printf(arena, " The rest runs, so only a feature of %s is missing.",
				    cluster->group.titles > 1 ? "each package" : file_title(subject));
	case STANDING_OPTIONAL:
		return " This part is optional: it matters only to a program that uses it.";
	case STANDING_UNUSED:
		return " Nothing that decides the verdict depends on this.";
	default:
		return "";
	}
}

static const char *describe_level(const struct cluster *cluster)
{
	if (!cluster->first->raised)
		return "";
	return cluster->first->diagnostic.severity == SEVERITY_FAIL ? " It is the policy that makes this a failure."
								    : " It is the policy that makes this a warning.";
}

static void add_paths(const struct check_context *context, struct cluster *cluster, struct arena *arena,
		      struct finding *finding)
{
	struct map seen = {0}, titles = {0};

	vec_each(diagnostic, &cluster->group.diagnostics) {
		if (diagnostic_path(*diagnostic) && map_mark(context->arena, &seen, diagnostic_path(*diagnostic)))
			vec_push(arena, &finding->paths, arena_string(arena, diagnostic_path(*diagnostic)));
		if ((*diagnostic)->file)
			map_mark(context->arena, &titles, file_title((*diagnostic)->file));
	}
	cluster->group.titles = titles.count;
	cluster->group.files = finding->paths.count;
}

static void add_origin(const struct check_context *context, const struct diagnostic *first, const struct result *result,
		       struct arena *arena, struct finding *finding)
{
	const struct node *node = first->file   ? first->file->node
				  : first->path ? inventory_find_link(context->model->inventory, first->path)
						: NULL;

	if (node && node->package)
		finding->component = arena_string(arena, node->package->name);
	if (node && node->layer < result->image->layers.count) {
		finding->layer = &result->image->layers.items[node->layer];
		finding->layer_number = node->layer + 1;
	}
}

static struct finding make_finding(const struct check_context *context, struct cluster *cluster,
				   const struct advice *advice, const struct result *result, struct arena *arena)
{
	struct diagnostic_group *group = &cluster->group;

	vec_sort(&group->diagnostics, compare_diagnostics);
	const struct diagnostic *first = group->diagnostics.items[0];
	const struct cuda_error *error = facts_error(context->facts, first->cuda_error);
	struct finding finding = {.rule = first->rule,
				  .severity = first->severity,
				  .raised = cluster->first->raised,
				  .lesser = first->lesser,
				  .cuda_error = first->cuda_error};

	add_paths(context, cluster, arena, &finding);
	add_origin(context, first, result, arena, &finding);
	if (first->severity == SEVERITY_FAIL) {
		group->driver = advice->driver[first->rule];
		group->no_driver_helps = advice->searched && !version_known(group->driver);
	}
	group->code_runs = advice->code_runs;
	struct finding_text text = first->words ? *first->words : first->format(context, first, group);

	finding.title = arena_string(arena, text.title);
	finding.message = arena_printf(arena, "%s%s%s", text.message, describe_standing(context->arena, cluster, first),
				       describe_level(cluster));
	finding.error_text =
		arena_string(arena, text.error_text || !first->cuda_error || !error ? text.error_text : error->message);
	finding.fix = arena_string(arena, text.fix);
	return finding;
}

void findings_add(const struct check_context *context, const struct weighing *weighing, const struct advice *advice,
		  enum launch launch, struct arena *arena, struct result *result)
{
	VEC(struct cluster *) clusters = {0};
	struct map by_key = {0}, deciding = {0};
	/* One array, so that the order of the diagnostics' addresses is the order in which they were found. */
	struct weighed *quietened = arena_alloc(context->arena, weighing->diagnostics.count, sizeof(*quietened));

	vec_each(item, &weighing->diagnostics)
		if (item->diagnostic.load && item->standing == STANDING_DECIDES && !item->diagnostic.lesser)
			map_mark(context->arena, &deciding, fault_key(context->arena, &item->diagnostic));
	vec_each(item, &weighing->diagnostics) {
		if ((item->standing != STANDING_DECIDES || item->diagnostic.lesser) && item->diagnostic.load &&
		    map_get(&deciding, fault_key(context->arena, &item->diagnostic)))
			continue;
		struct weighed *weighed = quietened++;

		*weighed = quieten(weighing, *item);
		const char *key = cluster_key(context->arena, weighed, clusters.count >= LIMIT_FINDINGS);
		struct cluster *cluster = map_get(&by_key, key);

		if (!cluster) {
			cluster = arena_object(context->arena, struct cluster);
			cluster->first = weighed;
			map_put(context->arena, &by_key, key, cluster);
			vec_push(context->arena, &clusters, cluster);
		}
		vec_push(context->arena, &cluster->group.diagnostics, &weighed->diagnostic);
	}
	vec_each(cluster, &clusters) {
		struct finding finding = make_finding(context, *cluster, advice, result, arena);

		finding.launch = launch;
		if ((*cluster)->first->ignore)
			vec_push(arena, &result->ignored, (struct ignored_finding){finding, (*cluster)->first->ignore});
		else
			vec_push(arena, &result->findings, finding);
	}
}

/* The same diagnostic on the same files; the wording may differ between launch modes. */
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
