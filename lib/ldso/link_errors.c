/* What is wrong with one loaded object, as far as that does not depend on the host. */
#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "ldso/load_set.h"

struct finder {
	struct linker *linker;
	const struct stack *stack;
	const struct process *process;
	struct object *object;
};

static void add_fault(const struct finder *finder, struct fault fault)
{
	fault.object = finder->object;
	vec_push(finder->linker->arena, &finder->object->faults, fault);
}

/* A plug-in's host has loaded its own libraries already, and commonly adds the plug-in's folder to the path. */
static bool plugin_host_supplies(const struct finder *finder, const struct unit *copy)
{
	const struct unit *root = finder->process->root;

	if (finder->process->python || root->binary->format != BINARY_LIBRARY)
		return false;
	return finder->linker->in_use[copy->index] || copy->node->parent == root->node->parent ||
	       copy->node->parent == root->node->parent->parent;
}

/* False if a library that it needs is not in the image. */
static bool check_edges(const struct finder *finder)
{
	bool whole = true;

	vec_each(edge, &finder->object->edges) {
		bool board = stack_board_library(finder->stack, edge->name);

		/* The container's start settles which libcuda is loaded, once for all. */
		if (edge->choice.kind == CHOICE_HOST && string_starts(edge->name, "libcuda."))
			continue;

		if (edge->choice.kind == CHOICE_HOST || (board && !edge->target))
			add_fault(finder, (struct fault){FAULT_FROM_HOST, .edge = edge});
		else if (!edge->target && edge->kind != EDGE_MAY_OPEN)
			add_fault(finder, (struct fault){FAULT_MISSING, .edge = edge});
		else if (edge->target && edge->choice.reason == REASON_OFF_PATH &&
			 !plugin_host_supplies(finder, edge->target->unit))
			add_fault(finder, (struct fault){FAULT_OFF_PATH, .edge = edge});
		whole &= edge->kind != EDGE_NEEDED || edge->choice.kind == CHOICE_HOST ||
			 (edge->target && !edge->target->unit->binary->unread);
	}
	return whole;
}

static void check_loader(const struct finder *finder)
{
	const struct binary *binary = finder->object->unit->binary;

	if (binary->format == BINARY_PROGRAM && binary->interpreter &&
	    !inventory_find(finder->stack->inventory, binary->interpreter))
		add_fault(finder, (struct fault){FAULT_NO_LOADER, .name = binary->interpreter});
}

/* A library that defines no versions at all satisfies every need. */
static void check_version_need(const struct finder *finder, const struct edge *edge, const struct version_need *need)
{
	const struct binary *provider = edge->target->unit->binary;
	const char *highest = NULL;

	if (!provider->version_definitions.count || provider->unread)
		return;
	finder->linker->steps += need->versions.count * provider->version_definitions.count / 16;
	vec_each(version, &need->versions)
		if (!strings_contain(&provider->version_definitions, *version) &&
		    (!highest || strverscmp(*version, highest) > 0))
			highest = *version;
	if (highest)
		add_fault(finder, (struct fault){FAULT_VERSION, .edge = edge, .name = highest});
}

static void check_versions(const struct finder *finder)
{
	vec_each(need, &finder->object->unit->binary->version_needs)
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
	for (const struct process *process = finder->process; process; process = process->base) {
		vec_each(use, &process->uses) {
			finder->linker->steps++;
			if (string_equal(export_from(use->object->unit->binary, symbol), symbol))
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
		const struct unit *unit = edge->kind == EDGE_NEEDED && edge->target ? edge->target->unit : NULL;

		if (!unit || !unit->known || !unit->nvidia || !unit->binary->exports.count)
			continue;
		const char *prefix = unit->known->runtime ? "cuda" : unit->stem + strlen("lib");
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

	vec_each(symbol, &finder->object->unit->binary->imports) {
		const struct edge *owner = owner_of(finder, *symbol);

		if (!owner || owner == reported ||
		    string_equal(export_from(owner->target->unit->binary, *symbol), *symbol) ||
		    is_exported(finder, *symbol))
			continue;
		add_fault(finder, (struct fault){FAULT_SYMBOL, .edge = owner, .name = *symbol});
		reported = owner;
	}
}

static bool majors_differ(const struct unit *left, const struct unit *right)
{
	return version_known(left->cuda) && version_known(right->cuda) && left->cuda.field[0] != right->cuda.field[0];
}

static bool is_part_of(const struct unit *shim, const struct unit *part)
{
	return shim->known && shim->known->parts.count && part->known &&
	       string_equal(part->known->title, shim->known->title);
}

static bool versions_differ(const struct unit *left, const struct unit *right)
{
	uint8_t fields = left->version.count < right->version.count ? left->version.count : right->version.count;

	fields = fields > 3 ? 3 : fields;
	return fields >= 2 &&
	       version_compare(version_cut(left->version, fields), version_cut(right->version, fields)) != 0;
}

/* A renamed shim that a wheel bundles alone takes whichever parts the user installs, so those need only agree. */
static void check_parts(const struct finder *finder)
{
	const struct unit *shim = finder->object->unit;
	const struct unit *model = string_starts(shim->node->name + strlen(shim->stem), ".so") ? shim : NULL;

	vec_each(edge, &finder->object->edges) {
		const struct unit *part = edge->target ? edge->target->unit : NULL;

		if (!part || !is_part_of(shim, part))
			continue;
		if (!model)
			model = part;
		else if (versions_differ(model, part))
			add_fault(finder, (struct fault){FAULT_MIXED_PARTS, .edge = edge, .other = model});
	}
}

static void check_majors(const struct finder *finder)
{
	const struct unit *unit = finder->object->unit;
	const struct process *base = finder->process->base;
	bool extends_base =
		base && finder->object == finder->process->first && unit->has_kernels && !unit->alternatives;

	vec_each(edge, &finder->object->edges) {
		const struct unit *other = edge->target ? edge->target->unit : NULL;

		if (other && other->known && other->known->same_major && majors_differ(unit, other))
			add_fault(finder, (struct fault){FAULT_MIXED_MAJOR, .edge = edge, .other = other});
	}
	if (extends_base && unit_is_framework_core(base->root) && majors_differ(unit, base->root))
		add_fault(finder, (struct fault){FAULT_MIXED_MAJOR, .other = base->root});
}

void faults_find(struct linker *linker, const struct process *process, struct object *object)
{
	struct finder finder = {linker, linker->search->stack, process, object};

	const struct binary *binary = object->unit->binary;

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
