/* A recipe, written out. The same recipe always gives the same bytes. */
#pragma once

#include "support/recipe.h"

/* The uncompressed tar of one layer, counted from 0. */
struct bytes recipe_layer_tar(const struct recipe *recipe, size_t index);
/* The image config, with history and diff IDs. */
struct bytes recipe_config(const struct recipe *recipe);

/* An OCI layout in a new scratch folder, with the tag "latest". Returns the folder. */
const char *recipe_layout(const struct recipe *recipe);
/* The same in a folder of the caller's choice. */
void recipe_layout_at(const struct recipe *recipe, const char *folder);
/* A layout whose one tag is a multi-platform index. */
const char *recipe_index_layout(const struct recipe *const *recipes, size_t count);

/* The layers, unpacked into a new scratch folder. The recipe must not delete files or write through a link. */
const char *recipe_root_folder(const struct recipe *recipe);
