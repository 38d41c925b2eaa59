#include "rules/phrases.h"

#include <string.h>

#include "base/escape.h"

enum {
	TITLES_SHOWN = 3
};

const char *say_options(const struct scene *scene, const char *const options[MOST_OPTIONS])
{
	struct strings given = {0};

	for (size_t i = 0; i < MOST_OPTIONS; i++)
		if (options[i])
			vec_push(scene->arena, &given, options[i]);
	return given.count ? say(scene, "%s.", strings_join(scene->arena, &given, ", or ")) : NULL;
}

const char *say_list(const struct scene *scene, const struct strings *items, size_t most)
{
	struct strings head = *items;

	if (items->count < 2)
		return items->count ? items->items[0] : "";
	head.count = items->count > most + 1 ? most : items->count - 1;
	const char *list = strings_join(scene->arena, &head, ", ");

	if (items->count > most + 1)
		return say(scene, "%s and %zu more", list, items->count - most);
	return say(scene, "%s and %s", list, items->items[items->count - 1]);
}

const char *say_titles(const struct scene *scene, const struct group *group)
{
	struct strings titles = {0};
	struct map seen = {0};

	vec_each(cause, &group->causes)
		if ((*cause)->unit && map_mark(scene->arena, &seen, unit_title((*cause)->unit)))
			vec_push(scene->arena, &titles, unit_title((*cause)->unit));
	return say_list(scene, &titles, TITLES_SHOWN);
}

const char *say_driver(const struct scene *scene, const struct group *group)
{
	return version_known(group->driver) ? say(scene, "use driver %s or newer", version_string(group->driver))
					    : NULL;
}

const char *say_driver_in_effect(const struct scene *scene)
{
	const struct host *host = scene->host;

	if (scene->start->copy && version_compare(scene->start->device.cuda, version_cut(host->driver_cuda, 2)) != 0)
		return "The image's compat driver";
	if (host->jetson)
		return say(scene, "JetPack %s", version_string(host->jetson->jetpack));
	return "This driver";
}

const char *say_isa_limit(const struct scene *scene)
{
	const struct toolkit *toolkit = facts_toolkit(scene->facts, scene->start->device.cuda);

	return say(scene, "%s compiles PTX up to %s.", say_driver_in_effect(scene),
		   version_string(toolkit ? toolkit->isa : (struct version){0}));
}

const char *say_cuda(const struct scene *scene, struct version cuda)
{
	bool major_only = cuda.field[1] == 0 && cuda.field[0] >= 11;

	return say(scene, "CUDA %s", version_string(version_cut(cuda, major_only ? 1 : 2)));
}

const char *say_loose_requirement(const struct scene *scene)
{
	const struct admission *admission = &scene->start->admission;

	if (admission->outcome != ADMITTED || !admission->declared || strchr(admission->declared, ' '))
		return "";
	return say(scene,
		   " The image declares only %s, which is looser than its code needs, so the container does start.",
		   admission->declared);
}

const char *say_cannot_open(const struct scene *scene, const char *name)
{
	return say(scene, "%s: cannot open shared object file: No such file or directory", name);
}

const char *say_gencode(const struct scene *scene)
{
	return say(scene, "`-gencode arch=compute_%u,code=sm_%u`", scene->host->gpu.sm, scene->host->gpu.sm);
}

const char *say_path(const struct scene *scene, const char *path)
{
	return escape_shell(scene->arena, path);
}

const char *say_library_path(const struct scene *scene, const char *folder)
{
	const char *current = strings_variable(&scene->links->options.env, "LD_LIBRARY_PATH");

	return say(scene, "`ENV LD_LIBRARY_PATH=%s%s`", say_path(scene, folder),
		   current && *current ? ":$LD_LIBRARY_PATH" : "");
}
