#include "base/path.h"
#include "inventory/schemas.h"
#include "inventory/tree.h"

struct parser {
	struct tree tree;
	struct map packages; /* by id */
};

typedef bool item_reader(struct parser *parser, const json_t *json, struct error *error);

static bool check_layer(const struct tree *tree, uint32_t layer, struct error *error)
{
	return !layer || layer < tree->inventory->image.layers.count ||
	       error_set(error, ERROR_DAMAGED, "the image has no layer %u", layer);
}

static bool read_package(struct parser *parser, const json_t *json, struct error *error)
{
	struct tree *tree = &parser->tree;
	struct inventory *inventory = tree->inventory;
	struct saved_package *saved = arena_object(inventory->arena, struct saved_package);

	if (!schema_from_json(inventory->arena, &package_schema, json, saved, error))
		return false;
	if (!saved->id || map_get_bytes(&parser->packages, &saved->id, sizeof(saved->id)))
		return error_set(error, ERROR_DAMAGED, "its id is missing or used twice");
	map_put_bytes(tree->scratch, &parser->packages, &saved->id, sizeof(saved->id), &saved->package);
	vec_push(inventory->arena, &inventory->packages, &saved->package);
	return true;
}

static bool share_content(struct tree *tree, struct saved_file *file, struct error *error)
{
	const struct draft *target = tree_find(tree, file->link, false);

	if (!target || !target->node.content)
		return error_set(error, ERROR_DAMAGED, "it is a hard link to no earlier file");
	file->type = ENTRY_FILE;
	file->link = NULL;
	file->content = target->node.content;
	return true;
}

static bool read_file(struct parser *parser, const json_t *json, struct error *error)
{
	struct tree *tree = &parser->tree;
	struct saved_file file = {0};

	if (!schema_from_json(tree->inventory->arena, &saved_file_schema, json, &file, error) ||
	    !check_layer(tree, file.layer, error) ||
	    (file.type == ENTRY_HARDLINK && !share_content(tree, &file, error)))
		return false;
	const struct package *package = map_get_bytes(&parser->packages, &file.package, sizeof(file.package));

	if (file.package && !package)
		return error_set(error, ERROR_DAMAGED, "no package has the id %u", file.package);
	tree->layer = file.layer;
	struct draft *folder = tree_make_folder(tree, path_folder(tree->scratch, file.path));

	/* A folder replaces a file that is in its way, as it must in a merge. Here that would lose the file. */
	if (!folder || tree->removals || map_get(&folder->by_name, path_name(file.path)))
		return error_set(error, ERROR_DAMAGED, "its path is taken, or cannot be reached");
	struct node *node = &tree_put(tree, folder, path_name(file.path), file.type)->node;

	node->link = file.link;
	node->content = file.content;
	node->executable = file.executable;
	node->package = package;
	node_set_access(node, file.access);
	return true;
}

static bool read_deleted(struct parser *parser, const json_t *json, struct error *error)
{
	struct tree *tree = &parser->tree;
	struct deleted_file file = {0};

	if (!schema_from_json(tree->inventory->arena, &deleted_schema, json, &file, error))
		return false;
	vec_push(tree->inventory->arena, &tree->inventory->deleted, file);
	return check_layer(tree, file.added_in, error) && check_layer(tree, file.deleted_in, error);
}

static bool read_unread(struct parser *parser, const json_t *json, struct error *error)
{
	struct tree *tree = &parser->tree;
	struct unread_file file = {0};

	if (!schema_from_json(tree->inventory->arena, &unread_schema, json, &file, error))
		return false;
	vec_push(tree->inventory->arena, &tree->inventory->unread, file);
	return check_layer(tree, file.layer, error);
}

static bool read_list(struct parser *parser, const json_t *document, const char *key, item_reader *read,
		      struct error *error)
{
	const json_t *list = json_object_get(document, key);

	if (!json_is_array(list))
		return error_set(error, ERROR_DAMAGED, "it has no list of %s", key);
	for (size_t i = 0; i < json_array_size(list); i++)
		if (!read(parser, json_array_get(list, i), error) || !tree_within_limits(&parser->tree, error))
			return error_wrap(error, "%s[%zu]", key, i);
	return true;
}

static bool read_document(struct parser *parser, const json_t *document, struct error *error)
{
	struct inventory *inventory = parser->tree.inventory;
	json_int_t schema = json_integer_value(json_object_get(document, "schema"));

	if (!string_equal(json_string_value(json_object_get(document, "kind")), "inventory"))
		return error_set(error, ERROR_DAMAGED, "its \"kind\" is not \"inventory\"");
	if (schema != INVENTORY_SCHEMA)
		return error_set(error, ERROR_UNSUPPORTED, "it has schema %lld, and this cudafit reads schema %d",
				 (long long)schema, INVENTORY_SCHEMA);
	if (!schema_from_json(inventory->arena, &image_schema, json_object_get(document, "image"), &inventory->image,
			      error))
		return error_wrap(error, "image");
	inventory->saved = true;
	inventory->has_start_data = json_is_true(json_object_get(document, "has_start_data"));
	return read_list(parser, document, "packages", read_package, error) &&
	       read_list(parser, document, "files", read_file, error) &&
	       read_list(parser, document, "deleted", read_deleted, error) &&
	       read_list(parser, document, "unread", read_unread, error);
}

/* Never too few, since each item of a list and each member of an object follows one of these characters. */
static size_t count_values(const char *json, size_t size)
{
	size_t count = 1;

	for (size_t i = 0; i < size; i++)
		count += json[i] == '{' || json[i] == '[' || json[i] == ',';
	return count;
}

/* A new reference. */
static json_t *load_json(const char *json, size_t size, struct error *error)
{
	json_error_t problem;

	if (count_values(json, size) > LIMIT_SAVED_INVENTORY_VALUES) {
		error_format(error, ERROR_LIMIT, "more than %d values", LIMIT_SAVED_INVENTORY_VALUES);
		return NULL;
	}
	json_t *document = json_loadb(size ? json : "", size, JSON_REJECT_DUPLICATES, &problem);

	if (!document)
		error_format(error, ERROR_DAMAGED, "line %d: %s", problem.line, problem.text);
	return document;
}

struct inventory *inventory_parse(const char *json, size_t size, struct error *error)
{
	json_auto_t *document = load_json(json, size, error);
	struct parser parser = {0};

	tree_start(&parser.tree, &usual_tree_limits);
	if (document && read_document(&parser, document, error))
		return tree_finish(&parser.tree, error);
	tree_abandon(&parser.tree);
	error_prepend(error, "saved inventory");
	return NULL;
}
