/* missing-library */
#include "base/path.h"
#include "rules/checks.h"
#include "rules/phrases.h"
#include "rules/remedies.h"

enum {
	FOLDERS_SHOWN = 5,
	NAMES_SHOWN = 8,
};

static const struct fault *fault_of(const struct cause *cause)
{
	return cause->detail;
}

static struct strings names_in(const struct scene *scene, const struct group *group)
{
	struct strings names = {0};
	struct map seen = {0};

	vec_each(cause, &group->causes)
		if (map_mark(scene->arena, &seen, fault_of(*cause)->edge->name))
			vec_push(scene->arena, &names, fault_of(*cause)->edge->name);
	return names;
}

static const char *say_need(const struct scene *scene, const struct group *group, const struct strings *names)
{
	const struct cause *first = group->causes.items[0];
	const struct unit *root = first->process->root;
	const char *list = say_list(scene, names, NAMES_SHOWN);

	if (group->files > 1)
		return say(scene, "These files need %s", list);
	if (root != first->unit)
		return say(scene, "%s loads this file. It needs %s", root->node->name, list);
	return say(scene, "It %s %s", fault_of(first)->edge->kind == EDGE_NEEDED ? "needs" : "opens", list);
}

/* Those that exist or that LD_LIBRARY_PATH names. In the file's own Python environment they lose their long start. */
static const char *say_folders(const struct scene *scene, const struct object *object)
{
	struct strings all = search_folders(scene->arena, &scene->links->search, &object->requester), shown = {0};
	const char *environment = object->unit->site_packages;
	struct map named = {0};

	vec_each(folder, &scene->links->search.library_path)
		map_mark(scene->arena, &named, path_clean(scene->arena, *folder));
	vec_each(folder, &all) {
		if (!inventory_find(scene->stack->inventory, *folder) && !map_get(&named, *folder))
			continue;
		vec_push(scene->arena, &shown,
			 environment && path_within(*folder, environment)
				 ? say(scene, ".../%s%s", path_name(environment), string_after(*folder, environment))
				 : *folder);
	}
	return say_list(scene, shown.count ? &shown : &all, FOLDERS_SHOWN);
}

/*
 * pip brings in packages that are never imported, and cannot bring the system libraries that they need. Returns the
 * package that brought this one, if that may be the case here.
 */
static const char *idle_dependency_of(const struct scene *scene, const struct cause *cause)
{
	const struct unit *root = cause->process->root;
	bool is_framework = root->known_package && root->known_package->title;

	if (!cause->process->python || cause->process->entry || !root->component || is_framework || root->nvidia ||
	    unit_is_framework_core(root) || stack_known_name(scene->stack, fault_of(cause)->edge->name))
		return NULL;
	return root->component->wanted_by;
}

static const char *say_consequence(const struct scene *scene, const struct cause *first)
{
	const struct unit *root = first->process->root;
	const char *dependent = idle_dependency_of(scene, first);

	if (dependent)
		return say(scene, " That matters only if %s, which brought it in, imports it.", dependent);
	if (!root->known_package || !root->known_package->falls_back || !unit_is_framework_core(root))
		return "";
	return say(scene, " %s would fall back to the CPU.", unit_title(root));
}

static const char *loader_error(const struct scene *scene, const struct edge *edge)
{
	if (edge->choice.kind == CHOICE_BROKEN)
		return say(scene, "%s: %s", edge->choice.path,
			   edge->choice.node->content->size < 64 ? "file too short" : "invalid ELF header");
	return say_cannot_open(scene, edge->name);
}

static struct account tell_missing(const struct scene *scene, const struct cause *first, const struct group *group)
{
	const struct fault *fault = fault_of(first);
	struct strings names = names_in(scene, group);
	struct remedy remedy = diagnose_missing(scene, first, &names);

	return (struct account){
		.message = say(scene, "%s, which the loader cannot find.%s%s Looked in %s.",
			       say_need(scene, group, &names), remedy.reason, say_consequence(scene, first),
			       say_folders(scene, fault->object)),
		.error_text = loader_error(scene, fault->edge),
		.fix = remedy.fix,
	};
}

static struct account tell_off_path(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct strings names = names_in(scene, group), folders = {0};
	struct map seen = {0};

	vec_each(cause, &group->causes) {
		const char *folder = path_folder(scene->arena, fault_of(*cause)->edge->choice.path);

		if (map_mark(scene->arena, &seen, folder))
			vec_push(scene->arena, &folders, folder);
	}
	return (struct account){
		.message = say(scene,
			       "%s, which the image has only where the loader does not look. It works only if "
			       "something loads that copy first, or sets the path.%s",
			       say_need(scene, group, &names), say_consequence(scene, first)),
		.error_text = loader_error(scene, fault_of(first)->edge),
		.fix = say(scene, "add %s.", say_library_path(scene, strings_join(scene->arena, &folders, ":"))),
	};
}

static struct account tell_no_loader(const struct scene *scene, const struct cause *first, const struct group *group)
{
	return (struct account){
		.message = say(scene, "Its dynamic loader, %s, is not in the image.", fault_of(first)->name),
		.error_text = "no such file or directory",
		.fix = "base the final stage on an image with the C library that it was built for.",
	};
}

static struct account tell_needs(const struct scene *scene, const struct cause *first, const struct group *group)
{
	struct strings names = names_in(scene, group);

	strings_sort(&names);
	return (struct account){
		.title = "Libraries were not resolved",
		.message = say(scene, "This is not a root file system. Wherever it runs must have %s.",
			       say_list(scene, &names, 40)),
	};
}

/* Libraries are mostly missing together and for one reason: NVIDIA's and the system's through the base image, others
 * with one package. */
static const char *group_key(const struct scene *scene, const struct process_fault *found)
{
	const struct edge *edge = found->fault->edge;
	const struct known_library *known = stack_known_name(scene->stack, edge->name);
	const struct component *component = found->process->root->component;

	if (stack_named(scene->stack, edge->name)->count)
		return edge->name;
	if (known && (known->deb.count || known->wheel.count))
		return "NVIDIA";
	if (libraries_system_package(&scene->facts->libraries, edge->name))
		return "system";
	return component ? component->name : edge->name;
}

static void check_fault(const struct scene *scene, struct causes *causes, const struct process_fault *found)
{
	const struct fault *fault = found->fault;
	struct cause cause = {RULE_MISSING_LIBRARY, SEVERITY_FAIL,  NULL,           ON_PROCESS,
			      fault->object->unit,  found->process, .detail = fault};

	if ((found->soft && cause.unit->role != ROLE_CORE) ||
	    (fault->kind == FAULT_MISSING && is_jetpack_library(scene, fault->edge)))
		return;
	if (fault->kind == FAULT_MISSING && !scene->stack->is_root) {
		cause.severity = SEVERITY_NOTE;
		cause.tell = tell_needs;
	} else if (fault->kind == FAULT_MISSING) {
		cause.severity = idle_dependency_of(scene, &cause) ? SEVERITY_WARN : SEVERITY_FAIL;
		cause.tell = tell_missing;
		cause.key = group_key(scene, found);
	} else if (fault->kind == FAULT_OFF_PATH && scene->stack->is_root) {
		cause.severity = found->process->path_may_change ? SEVERITY_NOTE : SEVERITY_WARN;
		cause.tell = tell_off_path;
	} else if (fault->kind == FAULT_NO_LOADER && scene->stack->is_root) {
		cause.tell = tell_no_loader;
		cause.key = fault->name;
	} else {
		return;
	}
	if (found->soft) {
		cause.severity = SEVERITY_NOTE;
		cause.lesser = true;
	}
	cause_add(scene, causes, cause);
}

void check_missing_libraries(const struct scene *scene, struct causes *causes)
{
	if (!scene->stack->musl)
		vec_each(found, &scene->links->faults)
			check_fault(scene, causes, found);
}
