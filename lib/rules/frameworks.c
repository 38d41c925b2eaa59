/* cpu-only-framework, compiler-missing, compiler-mismatch, engine-file */
#include "base/path.h"
#include "rules/families.h"
#include "rules/phrases.h"
#include "stack/cuda_errors.h"

bool has_cpu_only_framework(const struct stack *stack)
{
	vec_each(framework, &stack->frameworks)
		if (framework->cpu_only)
			return true;
	return false;
}

static const char *say_gpu_build(const struct scene *scene, const struct framework *framework, const char *title)
{
	const struct package_build *build = suitable_build(scene, framework->package, framework->known);
	bool by_pip = framework->package->manager == PACKAGE_WHEEL && !scene->host->jetson;
	const char *command = build ? build->install : by_pip ? framework->known->install : NULL;

	if (command)
		return say(scene, "install it with `%s` instead.", command);
	return say(scene, "install a CUDA build of %s%s.", title, scene->host->jetson ? " made for this JetPack" : "");
}

static struct account tell_cpu_only(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct framework *framework = first->detail;
	const char *title = framework->known->title ? framework->known->title : framework->package->name;
	struct account account = {.title = say(scene, "%s %s is a CPU-only build", title, framework->package->version),
				  .fix = say_gpu_build(scene, framework, title)};

	if (framework->overwritten)
		account.message = say(scene,
				      "The package %s and its GPU build are both installed, over the same files. If it "
				      "came last, the GPU is not used.",
				      framework->package->name);
	else
		account.message =
			say(scene, "The package %s has no CUDA back end, so it will not see the GPU.%s",
			    framework->package->name,
			    first->severity == SEVERITY_FAIL ? "" : " Something else in the image does use it.");
	return account;
}

static void check_cpu_only(const struct scene *scene, struct causes *causes, const struct framework *framework)
{
	enum severity severity = SEVERITY_FAIL;

	if (framework->overwritten)
		severity = SEVERITY_WARN;
	else if (!scene->links->libraries_decide)
		severity = framework->known->often_cpu || scene->links->options.only ? SEVERITY_NOTE : SEVERITY_WARN;
	cause_add(scene, causes,
		  (struct cause){RULE_CPU_ONLY_FRAMEWORK, severity, tell_cpu_only, .detail = framework,
				 .key = framework->known->title, .lesser = severity == SEVERITY_NOTE});
}

static bool has_c_compiler(const struct scene *scene)
{
	const struct strings *env = &scene->links->options.env;
	const char *chosen = strings_variable(env, "CC");

	if (chosen && *chosen)
		return entry_find_command(scene->arena, scene->stack, env,
					  strings_split(scene->arena, chosen, " ").items[0]);
	vec_each(name, &scene->facts->libraries.c_compilers)
		if (entry_find_command(scene->arena, scene->stack, env, *name))
			return true;
	return false;
}

/* The package that compiles on every run, in the same environment; NULL if there is none. */
static const struct package *constant_user(const struct scene *scene, const struct framework *compiler)
{
	vec_each(framework, &scene->stack->frameworks)
		if (framework->known->always_compiles &&
		    string_equal(framework->package->root, compiler->package->root))
			return framework->package;
	return NULL;
}

static struct account tell_no_compiler(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct framework *framework = first->detail;
	const struct package *user = constant_user(scene, framework);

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

static void check_compilers(const struct scene *scene, struct causes *causes, const struct framework *framework)
{
	const struct unit *ptxas = framework->known->assembler ? assembler_of(scene, framework) : NULL;
	struct cause mismatch = {RULE_COMPILER_MISMATCH, SEVERITY_WARN, tell_assembler, .unit = ptxas,
				 .detail = framework};

	if (framework->known->needs_c_compiler && scene->stack->is_root && !has_c_compiler(scene))
		cause_add(scene, causes,
			  (struct cause){RULE_COMPILER_MISSING,
					 constant_user(scene, framework) ? SEVERITY_WARN : SEVERITY_NOTE,
					 tell_no_compiler, .detail = framework});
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

static void check_nvrtc(const struct scene *scene, struct causes *causes)
{
	vec_each(process, &scene->links->processes) {
		vec_each(use, &(*process)->uses) {
			const struct unit *unit = use->object->unit;

			if (unit->known && unit->known->compiler && unit->version.count >= 2 &&
			    !knows_gpu(scene, unit->cuda))
				cause_add(scene, causes,
					  (struct cause){RULE_COMPILER_MISMATCH, SEVERITY_WARN, tell_old_nvrtc,
							 ON_PROCESS, unit, *process});
		}
	}
}

static struct account tell_engine(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct content *content = first->detail;

	return (struct account){
		.message = say(scene,
			       "A TensorRT engine runs only on the GPU model and TensorRT version%s that built it. The "
			       "file does not say which GPU that was.",
			       version_known(content->engine_version)
				       ? say(scene, " (%s)", version_string(version_cut(content->engine_version, 3)))
				       : ""),
		.fix = "if it was not built on this kind of GPU, ship the ONNX model and build the engine at the first "
		       "start.",
	};
}

void check_frameworks(const struct scene *scene, struct causes *causes)
{
	vec_each(framework, &scene->stack->frameworks) {
		if (framework->cpu_only || framework->overwritten)
			check_cpu_only(scene, causes, framework);
		if (!scene->links->options.only)
			check_compilers(scene, causes, framework);
	}
	check_nvrtc(scene, causes);
	vec_each(file, &scene->stack->inventory->engines)
		cause_add(scene, causes,
			  (struct cause){RULE_ENGINE_FILE, SEVERITY_NOTE, tell_engine, .path = file->path,
					 .detail = file->node->content});
}
