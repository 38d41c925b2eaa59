/* What a Python is started on: a script, a module, a server's application, or the packages that a user would import. */
#include <ctype.h>

#include "start/tracer.h"

/* "torch" for site-packages/torch/lib/libc10.so, and for auditwheel's torch.libs; "_ext" for _ext.abi3.so. */
static const char *top_level_name(struct arena *arena, const struct binary_file *file)
{
	const char *inside = file->path + strlen(file->site_packages) + 1;
	size_t length = strcspn(inside, "./");

	bool vendored = string_starts(inside + length, ".libs/");

	return inside[length] == '/' || vendored || !strchr(inside, '/') ? arena_bytes(arena, inside, length) : NULL;
}

/* A file that makes its package one that is there for the GPU. */
static bool is_gpu_file(const struct binary_file *file)
{
	return file->site_packages && !file->nvidia && !file->foreign && file->default_need.need == NEED_REQUIRED;
}

static void index_removed(struct tracer *tracer, const char *path)
{
	const char *name = path_name(path),
		   *stem = arena_bytes(tracer->arena, path, (size_t)(name - path) + strcspn(name, "."));

	if (string_ends(name, ".py") || string_ends(name, ".so"))
		map_put(tracer->arena, &tracer->removed,
			string_starts(name, "__init__.") ? path_folder(tracer->arena, path) : stem, path);
}

void python_index_packages(struct tracer *tracer)
{
	vec_each(package, &tracer->model->inventory->packages) {
		vec_each(path, &(*package)->removed)
			index_removed(tracer, *path);
		vec_each(name, &(*package)->requires)
			map_mark(tracer->arena, &tracer->required, *name);
	}
	vec_each(file, &tracer->model->cuda_files) {
		const char *name = is_gpu_file(*file) ? top_level_name(tracer->arena, *file) : NULL;

		if (name)
			map_put(tracer->arena, &tracer->gpu_packages, name, (*file)->component);
	}
}

static void run_script(struct tracer *tracer, struct python *python, const struct shell_command *command,
		       const char *name)
{
	struct command_file file = find_command(tracer, command->environment, path_join(tracer->arena, ".", name));
	const struct node *folder = file.path ? inventory_find(tracer->model->inventory, file.path) : NULL;

	if (!file.node && !folder)
		report_absent(tracer, command, START_NO_SCRIPT, name);
	if (!file.node || !check_file(tracer, command, file, true))
		return;
	strings_add(tracer->arena, &tracer->found.followed, file.path);
	python->path.items[0] = node_path(tracer->arena, file.node->parent);
	python->modules = (struct map){0};
	import_script(tracer, python, file.path, file.node);
}

static void run_module(struct tracer *tracer, struct python *python, const char *folder, const char *name, bool main)
{
	const struct node *node = folder ? inventory_find(tracer->model->inventory, folder) : NULL;

	/* With no working folder of its own, or an empty one, the application may be mounted there. */
	python->has_hooks |= !node || !node->children.count || start_is_mounted(&tracer->options->run, folder);
	python->path.items[0] = folder;
	python->modules = (struct map){0};
	strings_add(tracer->arena, &tracer->found.followed, name);
	import_module(tracer, python, name, (struct reach){REACH_ALWAYS}, main);
}

/* "app.main" for app.main:server, or NULL. A server's other arguments with a colon are addresses. */
static const char *application_module(struct arena *arena, const char *word)
{
	size_t length = strcspn(word, ":");
	bool named = word[length] && (isalpha((unsigned char)word[length + 1]) || word[length + 1] == '_');

	return named && *word != '-' && !strpbrk(word, "/=") && shell_is_known(word) && !string_starts(word, "unix:") &&
			       !string_starts(word, "python:")
		       ? arena_bytes(arena, word, length)
		       : NULL;
}

/* torchrun, uvicorn and their like go on to the user's own code. `first` is the index of their first argument. */
static void run_application(struct tracer *tracer, struct python *python, const struct shell_command *command,
			    const char *launcher, size_t first)
{
	const char *folder = command->environment->working_dir;
	const struct strings *words = &command->words;

	for (size_t i = first; i + 1 < words->count; i++)
		if (string_equal(words->items[i], "--app-dir") || string_equal(words->items[i], "--chdir") ||
		    string_equal(words->items[i], "--pythonpath"))
			folder = path_join(tracer->arena, folder ?: "/", words->items[i + 1]);
	for (size_t i = first; i < words->count; i++) {
		const char *word = words->items[i], *module = application_module(tracer->arena, word);

		/* A configuration file, or an option written with "=", may name another folder. */
		python->has_hooks |= string_equal(word, "-c") || string_starts(word, "--config") ||
				     (*word == '-' && strchr(word, '/'));
		if (globs_match(&tracer->names->script_launchers, launcher) && *word != '-' && string_ends(word, ".py"))
			run_script(tracer, python, command, word);
		else if (globs_match(&tracer->names->app_servers, launcher) && module)
			run_module(tracer, python, folder, module, false);
		else
			continue;
		return;
	}
}

/* The index of the first word that is no option of Python's own. -m and -c count as none. */
static size_t skip_options(const struct strings *words)
{
	size_t i = 1;

	for (; i < words->count && words->items[i][0] == '-' && words->items[i][1]; i++) {
		const char *option = words->items[i];

		if (option[1] != '-' && option[1] != 'W' && option[1] != 'X' && strpbrk(option, "mc"))
			break;
		i += string_equal(option, "-W") || string_equal(option, "-X");
	}
	return i;
}

static const char *option_letters(struct arena *arena, const struct strings *words, size_t end)
{
	struct strings letters = {0};

	for (size_t i = 1; i < end && i < words->count; i++)
		if (words->items[i][0] == '-' && !strchr("-WX", words->items[i][1]))
			vec_push(arena, &letters, words->items[i]);
	return strings_join(arena, &letters, "");
}

void python_run(struct tracer *tracer, const struct shell_command *command, struct command_file file)
{
	const struct strings *words = &command->words;
	size_t i = skip_options(words);
	const char *word = i < words->count ? words->items[i] : "-";

	if (!tracer->model->inventory->has_start_data || !within_limit(tracer))
		return;
	struct python *python = tracer->python =
		python_new(tracer, command->environment, file, option_letters(tracer->arena, words, i));

	python->doubtful = !command->decides || command->conditional ||
			   (!strchr(words->items[0], '/') &&
			    (shell_get(command->environment, "PATH").unknown || command->environment->opaque));
	if (!python->version || string_equal(word, "-") || !shell_is_known(word))
		return;
	if (!python->has_stdlib) {
		add_start_error(tracer, (struct start_error){START_NO_STDLIB, python->version, file.path,
							     .certain = !python->doubtful && !python->has_hooks});
		return;
	}
	const char *letter = *word == '-' ? strpbrk(word, "mc") : NULL, *name = word;

	if (letter && *letter == 'm')
		name = letter[1] ? letter + 1 : ++i < words->count ? words->items[i] : "";
	if (letter && *letter == 'm' && globs_match(&tracer->names->installers, name))
		tracer->found.installs = true;
	else if (letter && *letter == 'm' && *name)
		run_module(tracer, python, command->environment->working_dir, name, true);
	else if (!letter)
		run_script(tracer, python, command, name);
	else
		return;
	tracer->runs_python_code = true;
	run_application(tracer, python, command, path_name(name), i + 1);
}

/* The Python of the environment that holds this site-packages folder; NULL, perhaps with an error, if there is none. */
static struct python *python_of(struct tracer *tracer, const char *site, struct reach reach)
{
	struct arena *arena = tracer->arena;
	const char *versioned = path_folder(arena, site), *prefix = path_folder(arena, path_folder(arena, versioned));
	const char *own = arena_printf(arena, "%s/bin/python", prefix);
	const char *commands[] = {"python3", "python", own,
				  arena_printf(arena, "%s/bin/%s", prefix, path_name(versioned)), path_name(versioned)};
	const struct node *link = inventory_find_link(tracer->model->inventory, own);
	const struct python *other = tracer->python;

	if (other && strings_contain(&other->path, site))
		return tracer->python;
	array_each(name, commands) {
		struct command_file file = find_command(tracer, tracer->environment, *name);
		struct python *python =
			model_file(tracer->model, file.node) ? python_new(tracer, tracer->environment, file, "") : NULL;

		if (python && strings_contain(&python->path, site))
			return python;
		other = other ? other : python;
	}
	if (link && link->link && !node_follow(link))
		add_start_error(tracer, (struct start_error){START_DANGLING, "python", own, lost_target(tracer, own),
							     !tracer->found.installs, reach});
	else if (other && other->version && !other->has_hooks && !tracer->found.installs)
		add_start_error(tracer, (struct start_error){START_OTHER_PYTHON, reach.package->name, other->command,
							     site, false, reach});
	return NULL;
}

/* A package, a source file, or an extension with any tag. A library such as libfoo.so is none. */
static bool has_module(struct tracer *tracer, const struct node *site, const char *name)
{
	const char *prefix = arena_printf(tracer->arena, "%s.", name);
	const struct node *package = node_follow(node_child(site, name));
	const char *suffix;

	for (size_t i = first_child_from(site, prefix);
	     i < site->children.count && (suffix = string_after(site->children.items[i]->name, prefix)); i++)
		if (string_equal(suffix, "py") || string_equal(suffix, "pyc") ||
		    (string_ends(site->children.items[i]->name, ".so") && !string_starts(name, "lib")))
			return true;
	return package && package->type == ENTRY_FOLDER;
}

static void import_from_site(struct tracer *tracer, struct map *pythons, const char *site, const char *name,
			     struct reach reach)
{
	struct python **python = map_get(pythons, site);

	if (!python && (!reach.package || !within_limit(tracer)))
		return;
	if (!python) {
		python = arena_object(tracer->arena, struct python *);
		*python = python_of(tracer, site, reach);
		map_put(tracer->arena, pythons, site, python);
	}
	const struct node *folder = inventory_find(tracer->model->inventory, site);

	if (*python && name && has_module(tracer, folder, name))
		import_module(tracer, *python, name, reach, false);
}

static const char *module_named_after(struct arena *arena, const struct package *wheel)
{
	struct strings words = strings_split(arena, wheel->name, "-");

	return strings_join(arena, &words, "_");
}

/* A wheel may hold other modules beside the one that users import, as sgl-kernel holds _mscclpp. */
static const char *main_module(struct tracer *tracer, const struct binary_file *file)
{
	const struct package *package = file->node->package;
	const char *own =
		package && package->manager == PACKAGE_WHEEL ? module_named_after(tracer->arena, package) : NULL;

	return own && has_module(tracer, inventory_find(tracer->model->inventory, file->site_packages), own)
		       ? own
		       : top_level_name(tracer->arena, file);
}

/* A wheel's name is the best guess at its module, and its binaries show others. Only sites with a GPU package count. */
static void import_other_packages(struct tracer *tracer, struct map *pythons)
{
	const struct image_model *model = tracer->model;
	struct reach reach = {REACH_PACKAGE};

	vec_each(package, &model->inventory->packages)
		if ((*package)->manager == PACKAGE_WHEEL && !map_get(&tracer->required, (*package)->name))
			import_from_site(tracer, pythons, (*package)->root, module_named_after(tracer->arena, *package),
					 reach);
	vec_each(file, &model->implicit_imports)
		import_from_site(tracer, pythons, (*file)->site_packages, top_level_name(tracer->arena, *file), reach);
}

/* conda keeps a framework's libraries outside site-packages, in another package than its Python code. */
static void import_conda_frameworks(struct tracer *tracer, struct map *pythons)
{
	struct map cores = {0};

	vec_each(file, &tracer->model->cuda_files)
		if (!(*file)->site_packages && file_is_framework_core(*file) && (*file)->known_package &&
		    (*file)->known_package->title)
			map_put(tracer->arena, &cores, (*file)->known_package->title, (*file)->component);
	vec_each(framework, &tracer->model->frameworks) {
		const struct package *package = framework->package;
		const struct component *core =
			framework->known->title ? map_get(&cores, framework->known->title) : NULL;

		if (core && package->manager == PACKAGE_WHEEL)
			import_from_site(tracer, pythons, package->root, package->name,
					 (struct reach){REACH_PACKAGE, .package = core});
	}
}

void python_import_packages(struct tracer *tracer)
{
	const struct image_model *model = tracer->model;
	struct map pythons = {0};

	if (!model->inventory->has_start_data || !assumes(model->facts, ASSUME_GPU_PACKAGE))
		return;
	vec_each(file, &model->cuda_files) {
		const char *name = is_gpu_file(*file) ? main_module(tracer, *file) : NULL;

		if (name && !start_is_mounted(&tracer->options->run, (*file)->path))
			import_from_site(tracer, &pythons, (*file)->site_packages, name,
					 (struct reach){REACH_PACKAGE, .package = (*file)->component});
	}
	import_conda_frameworks(tracer, &pythons);
	if (!tracer->runs_python_code && assumes(model->facts, ASSUME_OTHER_PACKAGE))
		import_other_packages(tracer, &pythons);
}
