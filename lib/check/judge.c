#include "check/judge.h"

#include "base/path.h"
#include "check/driver_sweep.h"
#include "inventory/schemas.h"
#include "model/contents.h"

struct judge {
	struct stack *stack;
	struct bench bench;
	struct map surveys;
	const char *contents;
};

static const struct unit *find_only(const struct stack *stack, const char *path, struct error *error)
{
	const struct node *node = inventory_find(stack->inventory, path);
	const struct unit *unit = stack_unit(stack, node);

	if (!node)
		error_format(error, ERROR_USAGE, "--only %s: no such file in the image", path);
	else if (!unit)
		error_format(error, ERROR_USAGE, "--only %s: %s; name the program or library that holds the CUDA code",
			     path,
			     node->type == ENTRY_FILE && node->content->script ? "a script can load anything"
									       : "not a binary");
	else if (entry_is_interpreter(stack, node->name) || entry_is_interpreter(stack, path_name(path)))
		error_format(error, ERROR_USAGE,
			     "--only %s: an interpreter can load anything; name the library that holds the CUDA code",
			     path);
	else
		return unit;
	return NULL;
}

struct judge *judge_new(const struct facts *facts, const struct policy *policy, const struct inventory *inventory,
			const char *only, struct error *error)
{
	struct stack *stack = stack_new(facts, inventory);
	struct judge *judge = arena_object(stack->arena, struct judge);

	*judge = (struct judge){stack, {stack->arena, policy, stack}, .contents = stack_contents(stack->arena, stack)};
	if (only && !inventory->image.metadata_only && !(judge->bench.only = find_only(stack, only, error))) {
		stack_free(stack);
		return NULL;
	}
	return judge;
}

void judge_free(struct judge *judge)
{
	if (judge)
		stack_free(judge->stack);
}

const char *judge_contents(const struct judge *judge)
{
	return judge->contents;
}

const struct stack *judge_stack(const struct judge *judge)
{
	return judge->stack;
}

static struct finding launch_finding(struct arena *arena, const struct trial *trial)
{
	bool legacy_fails = trial->attempts[0]->weighing.failing;

	return (struct finding){
		.rule = RULE_LAUNCH_DEPENDENT,
		.severity = SEVERITY_UNKNOWN,
		.title = "It depends on how the container is started",
		.message = arena_printf(
			arena,
			"It fails under %s and runs under %s. The legacy hook is `docker run --gpus` before Docker "
			"29.2, and the NVIDIA runtime before toolkit 1.18. Later ones, and Podman, use CDI.",
			legacy_fails ? "legacy" : "cdi", legacy_fails ? "cdi" : "legacy"),
		.fix = "say which with `--launch legacy` or `--launch cdi`, or the host's `launch` key.",
	};
}

static enum verdict verdict_of(const struct result *result, const struct trial *trial)
{
	static const enum verdict verdicts[] = {[SEVERITY_NOTE] = VERDICT_PASS,
						[SEVERITY_WARN] = VERDICT_WARN,
						[SEVERITY_UNKNOWN] = VERDICT_UNKNOWN,
						[SEVERITY_FAIL] = VERDICT_FAIL};
	enum verdict verdict = result->findings.count ? verdicts[result->findings.items[0].severity] : VERDICT_PASS;

	for (size_t i = 0; i < trial->count; i++)
		if (verdict == VERDICT_FAIL && !trial->attempts[i]->weighing.failing)
			return VERDICT_UNKNOWN;
	return verdict;
}

static enum execution execution_of(const struct trial *trial)
{
	const struct attempt *attempt = trial->attempts[trial->count == 2 && trial->attempts[0]->weighing.failing];

	if (attempt->weighing.failing)
		return EXECUTION_NONE;
	if (attempt->weighing.jit)
		return EXECUTION_JIT;
	return attempt->start.copy && attempt->start.state != DRIVER_HOST ? EXECUTION_COMPAT : EXECUTION_NATIVE;
}

static size_t count_cuda_files(const struct stack *stack)
{
	size_t count = 0;

	vec_each(unit, &stack->cuda_units)
		count += (*unit)->role != ROLE_TOOLING;
	return count;
}

/* `survey` may be NULL. */
static struct result judge_with(struct judge *judge, const struct host *host, const struct driver_survey *survey,
				struct arena *arena)
{
	auto_arena struct arena *scratch = arena_new();
	struct trial trial = trial_run(&judge->bench, host, scratch);
	struct image *image = arena_object(arena, struct image);
	struct advice advice = {0};

	shape_copy(arena, &image_shape, image, &judge->stack->inventory->image);
	struct result result = {.reference = image->reference,
				.image = image,
				.contents = arena_string(arena, judge->contents),
				.host = host,
				.execution = execution_of(&trial),
				.cuda_files = count_cuda_files(judge->stack)};

	if (survey) {
		survey_advise(survey, host, trial_failing(&trial), &advice);
		result.min_driver = image->metadata_only ? (struct version){0} : survey_lowest(survey);
	}
	for (size_t i = 0; i < trial.count; i++) {
		const struct attempt *attempt = trial.attempts[i];

		advice.code_runs = attempt->start.admission.outcome == REFUSED_REQUIREMENT && !image->metadata_only &&
				   trial_code_runs(&judge->bench, attempt);
		findings_add(&attempt->scene, &attempt->weighing, &advice,
			     trial.count > 1 ? attempt->start.launch : LAUNCH_UNSET, arena, &result);
	}
	if (trial.count > 1 && !trial.attempts[0]->weighing.failing != !trial.attempts[1]->weighing.failing)
		vec_push(arena, &result.findings, launch_finding(arena, &trial));
	findings_settle(&result);
	result.verdict = verdict_of(&result, &trial);
	return result;
}

struct result judge_host(struct judge *judge, const struct host *host, struct arena *arena)
{
	return judge_with(judge, host, survey_drivers(&judge->bench, &judge->surveys, host), arena);
}

struct result judge_host_briefly(struct judge *judge, const struct host *host, struct arena *arena)
{
	return judge_with(judge, host, NULL, arena);
}
