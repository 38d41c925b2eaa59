/* What else stops a library from loading or working: executable-stack, numpy-abi, removed-files. */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/installers.h"
#include "rules/phrases.h"

enum { PACKAGES_SHOWN = 5 };

static struct finding_text format_stack(const struct check_context *context, const struct diagnostic *first)
{
	return (struct finding_text){
		.message = "This library asks for an executable stack. Since version 2.41, glibc refuses to open such "
			   "a library at run time.",
		.error_text =
			textf(context, "%s: cannot enable executable stack as shared object requires: Invalid argument",
			      first->file->node->name),
		.fix = textf(context, "upgrade %s, or add `ENV GLIBC_TUNABLES=glibc.rtld.execstack=2`.",
			     file_title(first->file)),
	};
}

static const struct package *numpy_beside(const struct check_context *context, const struct binary_file *file)
{
	return file->site_packages ? model_wheel(context->model, file->site_packages, "numpy") : NULL;
}

static struct finding_text format_numpy(const struct check_context *context, const struct diagnostic *first)
{
	const struct package *numpy = numpy_beside(context, first->file);

	return (struct finding_text){
		.message = textf(context,
				 "This extension was built for NumPy 1, but numpy %s is installed. It fails when it "
				 "first uses NumPy, usually on import. This affects %s.",
				 numpy->version, describe_titles(context, first->group)),
		.error_text = "A module that was compiled using NumPy 1.x cannot be run in NumPy 2",
		.fix = textf(context, "run %s, or upgrade %s.", pip_install_command(context, numpy->root, "'numpy<2'"),
			     file_title(first->file)),
	};
}

static void check_numpy(const struct check_context *context)
{
	vec_each(load, &context->graph->loads) {
		const struct binary_file *file = (*load)->root;
		const struct package *numpy = file->binary->numpy == NUMPY_1 ? numpy_beside(context, file) : NULL;

		if (numpy && version_prefix(numpy->version).field[0] >= 2)
			diagnose(context, RULE_NUMPY_ABI, IMPACT_FATAL, format_numpy, SCOPE_USE, file,
				 (*load)->uses.items, POSSIBLE);
	}
}

static struct finding_text format_removed_library(const struct check_context *context, const struct diagnostic *first)
{
	const struct package *owner = model_removed_library(context->model, first->link_error->edge->name)->owner;

	return (struct finding_text){
		.message = textf(context,
				 "This file may open %s, which belongs to %s and was removed. Any feature that uses "
				 "that library will fail.",
				 first->link_error->name, owner->name),
		.error_text = describe_cannot_open(context, first->link_error->edge->name),
		.fix = textf(context, "keep that file, or run %s.", reinstall_command(context, owner)),
	};
}

/* Slim base images leave out many files of the system's packages, and installers move a wheel's scripts and headers. */
static bool was_slimmed(const struct package *package)
{
	if (package->manager != PACKAGE_DPKG)
		vec_each(path, &package->removed)
			if (string_ends(*path, ".py") || strstr(path_name(*path), ".so"))
				return true;
	return false;
}

static struct finding_text format_removed(const struct check_context *context, const struct diagnostic *first)
{
	struct strings names = {0};

	vec_each(package, &context->model->inventory->packages)
		if (was_slimmed(*package))
			vec_push(context->arena, &names, (*package)->name);
	return (struct finding_text){
		.title = "Files were removed from installed packages",
		.message = textf(context,
				 "Files were removed from %s. The code that cudafit followed does not need them, "
				 "unless another finding names one.",
				 describe_list(context, &names, PACKAGES_SHOWN)),
	};
}

void check_extensions(const struct check_context *context)
{
	const char *tunables = strings_variable(&context->graph->env, "GLIBC_TUNABLES");

	check_numpy(context);
	vec_each(found, &context->graph->link_errors) {
		const struct link_error *error = found->link_error;

		if (error->kind == LINK_EXECUTABLE_STACK && !(tunables && strstr(tunables, "execstack=2")))
			diagnose(context, RULE_EXECUTABLE_STACK, IMPACT_FATAL, format_stack, SCOPE_USE,
				 error->object->file, found->use);
		if (error->kind == LINK_REMOVED)
			diagnose(context, RULE_REMOVED_FILES, IMPACT_FATAL, format_removed_library, SCOPE_USE,
				 error->object->file, found->use, POSSIBLE, .link_error = error, .key = error->name);
	}
	vec_each(package, &context->model->inventory->packages) {
		if (was_slimmed(*package)) {
			diagnose(context, RULE_REMOVED_FILES, IMPACT_INFO, format_removed);
			return;
		}
	}
}
