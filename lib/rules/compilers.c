/* Compilers that run when the program does: compiler-missing, compiler-mismatch, and their ptx-too-new. */
#include "facts/cuda_errors.h"
#include "rules/checks.h"
#include "rules/phrases.h"

static bool wants_c_compiler(const struct stack *stack)
{
	vec_each(framework, &stack->frameworks)
		if (framework->known->needs_c_compiler)
			return true;
	return false;
}

static bool has_c_compiler(const struct scene *scene)
{
	const struct strings *env = &scene->links->options.env;
	const char *chosen = strings_variable(env, "CC");

	if (chosen && *chosen)
		return entry_has_command(scene->stack, env, strings_split(scene->arena, chosen, " ").items[0]);
	vec_each(name, &scene->facts->libraries.c_compilers)
		if (entry_has_command(scene->stack, env, *name))
			return true;
	return false;
}

static struct account tell_no_compiler(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct framework *framework = first->detail;
	const struct package *user = framework->constant_user;

	return (struct account){
		.title = say(scene, "No C compiler for %s", framework->package->name),
		.message =
			user ? say(scene, "It builds a small C module before its first kernel, and %s always uses it.",
				   user->name)
			     : "It builds a small C module before its first kernel, so torch.compile would fail. The "
			       "rest is not affected.",
		.error_text = user ? "Failed to find C compiler. Please specify via CC environment variable." : NULL,
		.fix = "run `apt-get install -y gcc libc6-dev python3-dev` in the final stage.",
	};
}

static bool knows_gpu(const struct scene *scene, struct version cuda)
{
	const struct architecture *gpu = facts_architecture(scene->facts, scene->host->gpu.sm);

	return !gpu || !version_known(cuda) ||
	       (version_compare(cuda, gpu->first_toolkit) >= 0 &&
		(!version_known(gpu->last_toolkit) || version_compare(cuda, gpu->last_toolkit) <= 0));
}

static const char *say_suitable_cuda(const struct scene *scene)
{
	const struct architecture *gpu = facts_architecture(scene->facts, scene->host->gpu.sm);
	unsigned major = scene->start->device.cuda.field[0];

	if (gpu && version_known(gpu->last_toolkit) && gpu->last_toolkit.field[0] < major)
		return say(scene, "CUDA %s", version_string(gpu->last_toolkit));
	if (gpu && gpu->first_toolkit.field[0] >= major)
		return say(scene, "CUDA %s or a later %u.x", version_string(gpu->first_toolkit),
			   gpu->first_toolkit.field[0]);
	return say(scene, "CUDA %u", major);
}

static struct account tell_assembler(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct framework *framework = first->detail;
	const char *variable = framework->known->assembler_variable;
	struct account account = {.message =
					  say(scene, "%s compiles its kernels with this ptxas, of CUDA %s, ",
					      framework->package->name, version_string(first->unit->binary->toolkit))};

	if (first->cuda_error) {
		account.message = say(scene, "%swhose output a CUDA %s driver cannot load.", account.message,
				      version_string(scene->start->device.cuda));
	} else {
		account.message = say(scene, "%swhich does not know sm_%u.", account.message, scene->host->gpu.sm);
		account.error_text = say(scene, "ptxas fatal: Value 'sm_%u' is not defined for option 'gpu-name'",
					 scene->host->gpu.sm);
	}
	account.fix = say(scene, "install the ptxas of %s%s%s.", say_suitable_cuda(scene),
			  variable ? ", and name it in " : "", variable ? variable : "");
	return account;
}

/* A package with several runs the oldest that knows the GPU. */
static const struct unit *assembler_of(const struct scene *scene, const struct framework *framework)
{
	const char *variable = framework->known->assembler_variable;
	const char *chosen = variable ? strings_variable(&scene->links->options.env, variable) : NULL;
	const struct unit *best =
		chosen ? stack_unit(scene->stack, inventory_find(scene->stack->inventory, chosen)) : NULL;

	if (best)
		return best;
	vec_each(item, &framework->assemblers) {
		const struct unit *unit = *item;
		bool knows = knows_gpu(scene, unit->binary->toolkit),
		     best_knows = best && knows_gpu(scene, best->binary->toolkit);

		if (!best ||
		    (knows && (!best_knows || version_compare(unit->binary->toolkit, best->binary->toolkit) < 0)))
			best = unit;
	}
	return best;
}

static void check_assembler(const struct scene *scene, struct causes *causes, const struct framework *framework)
{
	const struct unit *ptxas = framework->known->assembler ? assembler_of(scene, framework) : NULL;
	struct cause mismatch = {RULE_COMPILER_MISMATCH, SEVERITY_WARN, tell_assembler, .unit = ptxas,
				 .detail = framework};

	if (!ptxas)
		return;
	if (!knows_gpu(scene, ptxas->binary->toolkit)) {
		cause_add(scene, causes, mismatch);
	} else if (ptxas->binary->toolkit.field[0] > scene->start->device.cuda.field[0]) {
		mismatch.cuda_error = CUDA_INVALID_IMAGE;
		cause_add(scene, causes, mismatch);
	}
}

static struct account tell_old_nvrtc(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene,
			       "This is NVRTC %s, which does not know sm_%u. Prebuilt kernels are not affected; those "
			       "compiled at run time for this GPU fail.",
			       version_string(first->unit->cuda), scene->host->gpu.sm),
		.error_text = "nvrtc: error: invalid value for --gpu-architecture (-arch)",
		.fix = say(scene, "use the NVRTC of %s.", say_suitable_cuda(scene)),
	};
}

static struct account tell_new_nvrtc(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct unit *nvrtc = first->detail;
	struct version driver = scene->start->device.cuda;
	bool by_conda = nvrtc->node->package && nvrtc->node->package->manager == PACKAGE_CONDA;

	return (struct account){
		.message = say(scene, "It compiles kernels to PTX when it runs, with the NVRTC %s of %s. %s%s",
			       version_string(nvrtc->cuda), nvrtc->path, say_isa_limit(scene),
			       first->unit->has_kernels ? " Its prebuilt kernels are not affected." : ""),
		.fix = say_either(
			scene,
			by_conda ? say(scene, "build the environment with `cuda-version=%s`", version_string(driver))
				 : say(scene, "use the NVRTC of CUDA %s", version_string(driver)),
			say_driver(scene, group)),
	};
}

static bool is_nvrtc(const struct unit *unit)
{
	return unit->known && unit->known->compiler && unit->version.count >= 2;
}

/* Minor-version compatibility does not cover PTX. A file with no kernels of its own can then do nothing. */
static void check_made_ptx(const struct scene *scene, struct causes *causes, const struct process *process,
			   const struct use *use)
{
	const struct unit *unit = use->object->unit;
	const struct toolkit *driver = facts_toolkit(scene->facts, scene->start->device.cuda);
	unsigned error = module_load_error(scene->facts, LOAD_PTX_TOO_NEW, BINARY_PTX, &scene->start->device);
	enum severity severity = unit->has_kernels || use->soft ? SEVERITY_WARN : too_old_severity(scene);

	vec_each(edge, &use->object->edges) {
		const struct unit *nvrtc = edge->target ? edge->target->unit : NULL;
		const struct toolkit *maker =
			nvrtc && is_nvrtc(nvrtc) ? facts_toolkit(scene->facts, nvrtc->cuda) : NULL;

		if (maker && driver && version_compare(maker->isa, driver->isa) > 0 &&
		    !is_too_new_for_driver(scene, unit))
			cause_add(scene, causes,
				  (struct cause){RULE_PTX_TOO_NEW, severity, tell_new_nvrtc, ON_PROCESS, unit, process,
						 .detail = nvrtc, .key = nvrtc->path, .cuda_error = error});
	}
}

static bool nvrtc_serves(const struct scene *scene, const struct unit *nvrtc, const struct unit *user)
{
	const struct architecture *gpu = facts_architecture(scene->facts, scene->host->gpu.sm);

	return knows_gpu(scene, nvrtc->cuda) ||
	       (user->picks_target && gpu && version_compare(nvrtc->cuda, gpu->first_toolkit) < 0);
}

static void check_nvrtc(const struct scene *scene, struct causes *causes)
{
	vec_each(process, &scene->links->processes) {
		vec_each(use, &(*process)->uses) {
			const struct unit *unit = use->object->unit;

			if (is_nvrtc(unit) && !nvrtc_serves(scene, unit, (*process)->root))
				cause_add(scene, causes,
					  (struct cause){RULE_COMPILER_MISMATCH, SEVERITY_WARN, tell_old_nvrtc,
							 ON_PROCESS, unit, *process});
			if (unit->makes_ptx)
				check_made_ptx(scene, causes, *process, use);
		}
	}
}

void check_compilers(const struct scene *scene, struct causes *causes)
{
	bool lacks_c_compiler = scene->stack->is_root && wants_c_compiler(scene->stack) && !has_c_compiler(scene);

	check_nvrtc(scene, causes);
	if (scene->links->options.only)
		return;
	vec_each(framework, &scene->stack->frameworks) {
		if (framework->known->needs_c_compiler && lacks_c_compiler)
			cause_add(scene, causes,
				  (struct cause){RULE_COMPILER_MISSING,
						 framework->constant_user ? SEVERITY_WARN : SEVERITY_NOTE,
						 tell_no_compiler, .detail = framework});
		check_assembler(scene, causes, framework);
	}
}
