#include "support/recipe.h"

#include <string.h>

#include "base/path.h"

struct recipe *recipe_new(enum cpu cpu)
{
	struct recipe *recipe = arena_object(test_arena(), struct recipe);

	recipe->cpu = cpu;
	recipe->dpkg_status = "";
	recipe_env(recipe, "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
	return recipe;
}

void recipe_step(struct recipe *recipe, const char *created_by)
{
	vec_push(test_arena(), &recipe->layers, (struct recipe_layer){.created_by = created_by});
	recipe->unclaimed = (struct strings){0};
}

/* A layer has each path once, so a second item replaces the first. */
static void add_item(struct recipe *recipe, struct recipe_item item)
{
	if (item.path[0] != '/')
		test_abort("%s is not an absolute path", item.path);
	if (recipe->layers.count == 0)
		recipe_step(recipe, "COPY . /");
	struct recipe_layer *layer = &recipe->layers.items[recipe->layers.count - 1];

	strings_add(test_arena(), &recipe->unclaimed, item.path);
	vec_each(earlier, &layer->items) {
		if (string_equal(earlier->path, item.path)) {
			*earlier = item;
			return;
		}
	}
	vec_push(test_arena(), &layer->items, item);
}

void recipe_file(struct recipe *recipe, const char *path, struct bytes bytes)
{
	add_item(recipe, (struct recipe_item){RECIPE_FILE, path, .bytes = bytes});
}

void recipe_text(struct recipe *recipe, const char *path, const char *text)
{
	recipe_file(recipe, path, bytes_of(text));
}

void recipe_folder(struct recipe *recipe, const char *path)
{
	add_item(recipe, (struct recipe_item){RECIPE_FOLDER, path});
}

void recipe_link(struct recipe *recipe, const char *path, const char *target)
{
	add_item(recipe, (struct recipe_item){RECIPE_LINK, path, target});
}

void recipe_hard_link(struct recipe *recipe, const char *path, const char *target)
{
	add_item(recipe, (struct recipe_item){RECIPE_HARD_LINK, path, target});
}

static struct recipe_item *last_item_at(const struct recipe *recipe, const char *path)
{
	struct recipe_item *last = NULL;

	vec_each(layer, &recipe->layers)
		vec_each(item, &layer->items)
			if (string_equal(item->path, path))
				last = item;
	return last;
}

void recipe_mode(struct recipe *recipe, const char *path, uint32_t mode, uint32_t uid, uint32_t gid)
{
	struct recipe_item *last = last_item_at(recipe, path);
	struct recipe_item item = last ? *last : (struct recipe_item){RECIPE_FOLDER, path};

	item = (struct recipe_item){item.kind, item.path, item.target, item.bytes, true, mode, uid, gid};
	if (last)
		*last = item;
	else
		add_item(recipe, item);
}

void recipe_delete(struct recipe *recipe, const char *path)
{
	const char *name = path_name(path);

	recipe_text(recipe, test_printf("%.*s.wh.%s", (int)(name - path), path, name), "");
}

void recipe_empty_folder(struct recipe *recipe, const char *path)
{
	recipe_text(recipe, test_printf("%s/.wh..wh..opq", path), "");
}

void recipe_env(struct recipe *recipe, const char *assignment)
{
	const char *prefix = test_printf("%.*s=", (int)strcspn(assignment, "="), assignment);
	struct strings kept = {0};

	vec_each(variable, &recipe->environment)
		if (!string_starts(*variable, prefix))
			vec_push(test_arena(), &kept, *variable);
	if (strchr(assignment, '='))
		vec_push(test_arena(), &kept, assignment);
	recipe->environment = kept;
}

void recipe_entrypoint(struct recipe *recipe, const char *words)
{
	recipe->entrypoint = test_words(words);
}

void recipe_command(struct recipe *recipe, const char *words)
{
	recipe->command = test_words(words);
}
