#include "model/contents.h"

#include <string.h>

/* More would not be read at a glance; `inspect` lists everything. */
enum {
	MOST_ITEMS = 12
};

static void add_item(struct arena *arena, struct strings *items, const char *title, struct version version)
{
	if (version_known(version) && items->count < MOST_ITEMS)
		strings_add(arena, items, arena_printf(arena, "%s %s", title, version_string(version)));
}

/* That of each runtime library; with none, the newest that built a file; with none, what the image declares. */
static void add_cuda(struct arena *arena, struct strings *items, const struct image_model *model)
{
	const char *declared = strings_variable(&model->inventory->image.config.env, "CUDA_VERSION");
	struct version built = {0};

	vec_each(item, &model->cuda_files) {
		const struct binary_file *file = *item;

		if (file->role == ROLE_TOOLING || file->foreign)
			continue;
		if (file_is_runtime(file) && (file->version.count >= 2 || !items->count))
			add_item(arena, items, "CUDA", version_cut(file->cuda, file->version.count >= 2 ? 2 : 1));
		if (version_compare(file->cuda, built) > 0)
			built = file->cuda;
	}
	if (!items->count)
		add_item(arena, items, "CUDA", version_known(built) ? built : version_cut(version_prefix(declared), 2));
}

const char *model_contents(struct arena *arena, const struct image_model *model)
{
	struct strings items = {0};

	add_cuda(arena, &items, model);
	vec_each(file, &model->cuda_files)
		if ((*file)->known && (*file)->known->headline && (*file)->role != ROLE_TOOLING && !(*file)->foreign)
			add_item(arena, &items, file_title(*file), version_cut((*file)->version, 3));
	vec_each(framework, &model->frameworks)
		if (framework->known->title)
			add_item(arena, &items, framework->known->title,
				 version_cut(version_prefix(framework->package->version), 3));
	add_item(arena, &items, "L4T", model->l4t);
	return strings_join(arena, &items, ", ");
}
