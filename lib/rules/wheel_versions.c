/* Python packages whose releases do not fit each other: unmet-requirement, and the words for a name that is gone. */
#include "rules/wheel_versions.h"

#include "base/specifier.h"
#include "rules/checks.h"
#include "rules/installers.h"
#include "rules/phrases.h"

/* The top folder of an installed Python file, and the wheel that is named after it. Either may be NULL. */
struct owner {
	const char *folder;
	const struct package *wheel;
};

static struct owner owner_of(const struct check_context *context, const char *path)
{
	const char *end = strstr(path, "-packages/");

	if (!end)
		return (struct owner){0};
	end += strlen("-packages");
	const char *folder = arena_bytes(context->arena, end + 1, strcspn(end + 1, "/."));
	const char *site = arena_bytes(context->arena, path, (size_t)(end - path));
	struct strings words = strings_split(context->arena, folder, "_");

	return (struct owner){folder, model_wheel(context->model, site, strings_join(context->arena, &words, "-"))};
}

static const char *describe_owner(const struct check_context *context, struct owner owner, const char *otherwise)
{
	return owner.wheel ? textf(context, "%s %s", owner.wheel->name, owner.wheel->version) : owner.folder ?: otherwise;
}

static const char *install_as_asked(const struct check_context *context, const struct package *user,
				    const struct package *wanted, const char *specifier)
{
	return pip_install_command(context, user->root,
				   describe_path(context, textf(context, "%s%s", wanted->name, specifier)));
}

static const char *describe_name_fix(const struct check_context *context, struct owner user, struct owner provider)
{
	const char *specifier = user.wheel && provider.wheel ? specifier_for(user.wheel, provider.wheel->name) : NULL;
	const char *name = provider.folder ?: "Python";

	if (specifier && !specifier_allows(specifier, provider.wheel->version))
		return textf(context, "run %s.", install_as_asked(context, user.wheel, provider.wheel, specifier));
	if (user.folder && string_equal(user.folder, provider.folder))
		return textf(context,
			     "reinstall %s. If it is built from source, check that the build made this module.", name);
	return textf(context, "%s, or install the release of %s that it was written for.",
		     user.folder ? textf(context, "upgrade %s", user.folder) : "update this import", name);
}

struct finding_text format_missing_name(const struct check_context *context, const struct diagnostic *first)
{
	const struct start_error *error = first->start_error;
	struct owner user = owner_of(context, error->path), provider = owner_of(context, error->other);
	const char *last = strrchr(error->name, '.') + 1;
	const char *module = arena_bytes(context->arena, error->name, (size_t)(last - 1 - error->name));
	const char *installed = describe_owner(context, provider, "Python");
	struct finding_text text = {.fix = describe_name_fix(context, user, provider)};

	if (error->kind == START_NO_ATTRIBUTE) {
		text.message =
			textf(context, "This file uses %s when it is imported, but the installed %s has no such name.",
			      error->name, installed);
		text.error_text = textf(context, "AttributeError: module '%s' has no attribute '%s'", module, last);
		return text;
	}
	bool is_name = error->kind == START_NO_NAME;

	text.message = textf(context, "This file imports %s from %s, but the installed %s has no such %s.", last,
			     module, installed, is_name ? "name" : "module");
	text.error_text = is_name ? textf(context, "ImportError: cannot import name '%s' from '%s'", last, module)
				  : textf(context, "ModuleNotFoundError: No module named '%s'", error->name);
	return text;
}

static struct finding_text format_unmet(const struct check_context *context, const struct diagnostic *first)
{
	const struct package *user = first->file->node->package;
	const struct package *installed = model_wheel(context->model, user->root, first->floor->name);

	return (struct finding_text){
		.title = textf(context, "%s needs another release of %s", user->name, installed->name),
		.message = textf(
			context,
			"%s %s requires %s%s, but %s is installed. Both have compiled code, so the import may fail.",
			user->name, user->version, installed->name, first->floor->specifier, installed->version),
		.fix = textf(context, "run %s, or install a release of %s that supports %s %s.",
			     install_as_asked(context, user, installed, first->floor->specifier), user->name,
			     installed->name, installed->version),
	};
}

static const struct package *wheel_of(const struct binary_file *file)
{
	const struct package *package = file->node->package;

	return package && package->manager == PACKAGE_WHEEL ? package : NULL;
}

/* `imported` holds the first extension that is imported from each wheel, by the wheel's name. */
static void check_dependencies(const struct check_context *context, const struct load_set *load,
			       const struct map *imported)
{
	const struct package *user = wheel_of(load->root);

	vec_each(dependency, &user->dependencies) {
		const struct binary_file *file = dependency->extra ? NULL : map_get(imported, dependency->name);

		if (file && string_equal(wheel_of(file)->root, user->root) &&
		    !specifier_allows(dependency->specifier, wheel_of(file)->version))
			diagnose(context, RULE_UNMET_REQUIREMENT, IMPACT_FATAL, format_unmet, SCOPE_USE, load->root,
				 load->uses.items, POSSIBLE, .floor = dependency, .key = dependency->name);
	}
}

/* Working images break many requirements. One between two compiled packages that are both imported often matters. */
void check_wheel_requirements(const struct check_context *context)
{
	struct map imported = {0}, mismatched = {0};

	vec_each(import, &context->graph->start.imports) {
		const struct package *wheel = wheel_of(import->file);

		if (wheel && import->reach.kind != REACH_SOMETIMES && !map_get(&imported, wheel->name))
			map_put(context->arena, &imported, wheel->name, import->file);
	}
	/* A missing symbol shows the same mismatch, and with certainty. */
	vec_each(found, &context->graph->link_errors) {
		const struct package *wheel = wheel_of(found->link_error->object->file);

		if (wheel && found->link_error->kind == LINK_UNDEFINED && found->link_error->edge)
			map_mark(context->arena, &mismatched, wheel->name);
	}
	vec_each(load, &context->graph->loads) {
		const struct package *wheel = wheel_of((*load)->root);

		if (wheel && map_get(&imported, wheel->name) == (*load)->root && !map_get(&mismatched, wheel->name))
			check_dependencies(context, *load, &imported);
	}
}
