/* cpu-only-framework, engine-file */
#include "rules/builds.h"
#include "rules/checks.h"
#include "rules/phrases.h"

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

static enum severity cpu_only_severity(const struct scene *scene, const struct framework *framework)
{
	if (framework->overwritten)
		return SEVERITY_WARN;
	if (scene->links->libraries_decide)
		return SEVERITY_FAIL;
	return framework->known->often_cpu || scene->links->options.only ? SEVERITY_NOTE : SEVERITY_WARN;
}

void check_cpu_only(const struct scene *scene, struct causes *causes)
{
	vec_each(framework, &scene->stack->frameworks) {
		enum severity severity = cpu_only_severity(scene, framework);

		if (framework->cpu_only || framework->overwritten)
			cause_add(scene, causes,
				  (struct cause){RULE_CPU_ONLY_FRAMEWORK, severity, tell_cpu_only, .detail = framework,
						 .key = framework->known->title, .lesser = severity == SEVERITY_NOTE});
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

void check_engines(const struct scene *scene, struct causes *causes)
{
	vec_each(file, &scene->stack->inventory->engines)
		cause_add(scene, causes,
			  (struct cause){RULE_ENGINE_FILE, SEVERITY_NOTE, tell_engine, .path = file->path,
					 .detail = file->node->content});
}
