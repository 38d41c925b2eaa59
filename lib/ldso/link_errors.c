/* What is wrong with one loaded object, as far as that does not depend on the host. */
#include <ctype.h>

#include "base/limits.h"
#include "ldso/load_set.h"

struct finder {
	struct linker *linker;
	const struct image_model *model;
	const struct load_set *load;
	struct loaded_object *object;
};

static void add_link_error(const struct finder *finder, struct link_error link_error)
{
	link_error.object = finder->object;
	vec_push(finder->linker->arena, &finder->object->link_errors, link_error);
}

/* A plug-in's host has loaded its own libraries already, and commonly adds the plug-in's folder to the path. */
static bool plugin_host_supplies(const struct finder *finder, const struct binary_file *copy)
{
	const struct binary_file *root = finder->load->root;

	if (finder->load->python || root->binary->format != BINARY_LIBRARY ||
	    !assumes(finder->model->facts, ASSUME_PLUGIN_HOST))
		return false;
	return finder->linker->loaded[copy->index] || copy->node->parent == root->node->parent ||
	       copy->node->parent == root->node->parent->parent;
}

/* False if a library that it needs is not in the image. */
static bool check_edges(const struct finder *finder)
{
	bool whole = true;

	vec_each(edge, &finder->object->edges) {
		bool board = model_board_library(finder->model, edge->name);

		/* The container's start settles which libcuda is loaded, once for all. */
		if (edge->resolution.kind == RESOLVED_HOST && string_starts(edge->name, "libcuda."))
			continue;

		if (edge->resolution.kind == RESOLVED_HOST || (board && !edge->target))
			add_link_error(finder, (struct link_error){LINK_FROM_HOST, .edge = edge});
		else if (!edge->target && edge->kind != EDGE_MAY_DLOPEN)
			add_link_error(finder, (struct link_error){LINK_MISSING, .edge = edge});
		else if (edge->target && edge->resolution.reason == VIA_OFF_PATH &&
			 !plugin_host_supplies(finder, edge->target->file))
			add_link_error(finder, (struct link_error){LINK_OFF_PATH, .edge = edge});
		whole &= edge->kind != EDGE_NEEDED || edge->resolution.kind == RESOLVED_HOST ||
			 (edge->target && !edge->target->file->binary->unread);
	}
	return whole;
}

static void check_loader(const struct finder *finder)
{
	const struct binary *binary = finder->object->file->binary;

	if (binary->format == BINARY_PROGRAM && binary->interpreter &&
	    !inventory_find(finder->model->inventory, binary->interpreter))
		add_link_error(finder, (struct link_error){LINK_NO_LOADER, .name = binary->interpreter});
}

/* A library that defines no versions at all satisfies every need. */
static void check_version_need(const struct finder *finder, const struct edge *edge, const struct version_need *need)
{
	const struct binary *provider = edge->target->file->binary;
	const char *highest = NULL;

	if (!provider->version_definitions.count || provider->unread)
		return;
	finder->linker->steps += need->versions.count * provider->version_definitions.count / 16;
	vec_each(version, &need->versions)
		if (!strings_contain(&provider->version_definitions, *version) &&
		    (!highest || strverscmp(*version, highest) > 0))
			highest = *version;
	if (highest)
		add_link_error(finder, (struct link_error){LINK_VERSION, .edge = edge, .name = highest});
}

static void check_versions(const struct finder *finder)
{
	vec_each(need, &finder->object->file->binary->version_needs)
		vec_each(edge, &finder->object->edges)
			if (edge->target && string_equal(edge->name, need->file))
				check_version_need(finder, edge, need);
}

/* The first export that does not sort before `text`, or NULL. */
static const char *export_from(const struct binary *binary, const char *text)
{
	size_t low = 0, high = binary->exports.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (strcmp(binary->exports.items[middle], text) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low < binary->exports.count ? binary->exports.items[low] : NULL;
}

static bool is_exported(const struct finder *finder, const char *symbol)
{
	for (const struct load_set *load = finder->load; load; load = load->base) {
		vec_each(use, &load->uses) {
			finder->linker->steps++;
			if (string_equal(export_from(use->object->file->binary, symbol), symbol))
				return true;
		}
	}
	return false;
}

/* The needed library of NVIDIA's that this symbol's name points to: libnvJitLink for __nvJitLinkCreate_12_4. */
static const struct edge *owner_of(const struct finder *finder, const char *symbol)
{
	const struct edge *owner = NULL;
	size_t longest = 0;

	symbol += strspn(symbol, "_");
	vec_each(edge, &finder->object->edges) {
		const struct binary_file *file = edge->kind == EDGE_NEEDED && edge->target ? edge->target->file : NULL;

		if (!file || !file->known || !file->nvidia || !file->binary->exports.count)
			continue;
		const char *prefix = file->known->runtime ? "cuda" : file->stem + strlen("lib");
		const char *rest = string_after(symbol, prefix);

		if (rest && isupper((unsigned char)*rest) && strlen(prefix) > longest) {
			owner = edge;
			longest = strlen(prefix);
		}
	}
	return owner;
}

static void check_symbols(const struct finder *finder)
{
	const struct edge *reported = NULL;

	vec_each(symbol, &finder->object->file->binary->imports) {
		const struct edge *owner = owner_of(finder, *symbol);

		if (!owner || owner == reported ||
		    string_equal(export_from(owner->target->file->binary, *symbol), *symbol) ||
		    is_exported(finder, *symbol))
			continue;
		add_link_error(finder, (struct link_error){LINK_SYMBOL, .edge = owner, .name = *symbol});
		reported = owner;
	}
}

static bool majors_differ(const struct binary_file *left, const struct binary_file *right)
{
	return version_known(left->cuda) && version_known(right->cuda) && left->cuda.field[0] != right->cuda.field[0];
}

static bool is_part_of(const struct binary_file *shim, const struct binary_file *part)
{
	return shim->known && shim->known->parts.count && part->known &&
	       string_equal(part->known->title, shim->known->title);
}

static bool versions_differ(const struct binary_file *left, const struct binary_file *right)
{
	uint8_t fields = left->version.count < right->version.count ? left->version.count : right->version.count;

	fields = fields > 3 ? 3 : fields;
	return fields >= 2 &&
	       version_compare(version_cut(left->version, fields), version_cut(right->version, fields)) != 0;
}

/* auditwheel renames libcudnn.so, but it still opens the installed parts by their usual names. Those need only agree
 * with each other. */
static void check_parts(const struct finder *finder)
{
	const struct binary_file *shim = finder->object->file;
	bool renamed = !string_starts(shim->node->name + strlen(shim->stem), ".so");
	const struct binary_file *reference =
		renamed && assumes(finder->model->facts, ASSUME_RENAMED_SHIM) ? NULL : shim;

	vec_each(edge, &finder->object->edges) {
		const struct binary_file *part = edge->target ? edge->target->file : NULL;

		if (!part || !is_part_of(shim, part))
			continue;
		if (!reference)
			reference = part;
		else if (versions_differ(reference, part))
			add_link_error(finder, (struct link_error){LINK_MIXED_PARTS, .edge = edge, .other = reference});
	}
}

static void check_majors(const struct finder *finder)
{
	const struct binary_file *file = finder->object->file;
	const struct load_set *base = finder->load->base;
	bool extends_base = base && finder->object == finder->load->first && file->has_kernels && !file->variants;

	vec_each(edge, &finder->object->edges) {
		const struct binary_file *other = edge->target ? edge->target->file : NULL;

		if (other && other->known && other->known->same_major && majors_differ(file, other))
			add_link_error(finder, (struct link_error){LINK_MIXED_MAJOR, .edge = edge, .other = other});
	}
	if (extends_base && file_is_framework_core(base->root) && majors_differ(file, base->root))
		add_link_error(finder, (struct link_error){LINK_MIXED_MAJOR, .other = base->root});
}

void link_errors_find(struct linker *linker, const struct load_set *load, struct loaded_object *object)
{
	struct finder finder = {linker, linker->search->model, load, object};

	const struct binary *binary = object->file->binary;

	linker->steps += object->edges.count * (binary->imports.count + binary->version_needs.count) / 4;
	if (linker->steps > LIMIT_RESOLVE_STEPS)
		return;
	check_loader(&finder);
	if (check_edges(&finder))
		check_symbols(&finder);
	check_versions(&finder);
	check_parts(&finder);
	check_majors(&finder);
}
