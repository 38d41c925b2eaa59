/* An image's CUDA components at a glance. */
#include "report/inspect.h"

#include <string.h>

#include "base/escape.h"
#include "device/coverage.h"
#include "model/contents.h"
#include "report/layout.h"

/* One row: a package, or files of no package that have one title, such as cuDNN's parts. */
struct row {
	const char *name, *version;
	const struct unit *lead; /* the file that speaks for it */
	size_t files;
};

/* "sm_70 sm_80, PTX compute_80" as "70 80, PTX 80" */
static const char *short_targets(struct arena *arena, const struct unit *unit)
{
	auto_text struct text out = {0};

	for (const char *at = portable_targets(arena, unit->binary); *at;) {
		const char *rest = string_starts(at, "sm_") ? string_after(at, "sm_") : string_after(at, "compute_");

		if (!rest)
			text_append(&out, at, 1);
		at = rest ? rest : at + 1;
	}
	return out.length ? arena_string(arena, text_string(&out)) : "-";
}

static bool speaks_better(const struct unit *unit, const struct unit *lead)
{
	if (unit->role != lead->role)
		return unit->role < lead->role;
	if (unit->has_kernels != lead->has_kernels)
		return unit->has_kernels;
	if (unit_is_framework_core(unit) != unit_is_framework_core(lead))
		return unit_is_framework_core(unit);
	return unit->node->content->size > lead->node->content->size;
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *a = *(const struct row *const *)left, *b = *(const struct row *const *)right;
	int order = strcasecmp(a->name, b->name);

	if (a->lead->role != b->lead->role)
		return a->lead->role < b->lead->role ? -1 : 1;
	return order ? order : strcmp(a->lead->path, b->lead->path);
}

/* NVIDIA's libraries get a row each, even where one package holds them all. */
static struct row row_for(struct arena *arena, const struct unit *unit, bool verbose)
{
	const struct package *package = unit->node->package;
	const char *own = version_known(unit->version) ? arena_string(arena, version_string(unit->version)) : "-";

	if (verbose)
		return (struct row){unit->path, own, unit};
	if (unit->known && unit->known->title)
		return (struct row){unit->known->title, own, unit};
	return package ? (struct row){package->name, package->version, unit} : (struct row){unit->path, own, unit};
}

static void write_rows(struct arena *arena, const struct stack *stack, bool verbose, struct text *out)
{
	static const char *const headings[] = {"COMPONENT", "VERSION", "ROLE", "CUDA", "FILES", "TARGETS"};
	VEC(struct row *) rows = {0};
	struct columns table = {0};
	struct map by_name = {0};
	size_t hidden = 0;

	vec_each(item, &stack->cuda_units) {
		const struct unit *unit = *item;
		struct row model = row_for(arena, unit, verbose);
		const char *key = arena_printf(arena, "%s\n%s", model.name, model.version);
		struct row *row = map_get(&by_name, key);

		if (!verbose && (unit->role == ROLE_TOOLING || unit->foreign)) {
			hidden++;
			continue;
		}
		if (!row) {
			row = arena_object(arena, struct row);
			*row = model;
			map_put(arena, &by_name, key, row);
			vec_push(arena, &rows, row);
		}
		row->lead = speaks_better(unit, row->lead) ? unit : row->lead;
		row->files++;
	}
	vec_sort(&rows, compare_rows);
	columns_start_row(arena, &table);
	array_each(heading, headings)
		columns_add(arena, &table, *heading);
	vec_each(item, &rows) {
		const struct unit *lead = (*item)->lead;
		const char *cells[] = {(*item)->name,
				       (*item)->version,
				       role_name(lead->role),
				       version_known(lead->cuda) ? arena_string(arena, version_string(lead->cuda))
								 : "-",
				       arena_printf(arena, "%zu", (*item)->files),
				       short_targets(arena, lead)};

		columns_start_row(arena, &table);
		array_each(cell, cells)
			columns_add(arena, &table, escape_text(arena, *cell));
	}
	if (rows.count)
		columns_write(&table, 0, out);
	if (hidden)
		text_printf(out, "%s%zu more: tools, stubs and files for other CPUs. --verbose lists every file.\n",
			    rows.count ? "\n" : "", hidden);
}

static void write_drivers(struct arena *arena, const struct stack *stack, struct text *out)
{
	static const char *const kinds[] = {
		[COPY_STUB] = "stub", [COPY_COMPAT] = "forward compatibility", [COPY_BAKED] = "installed in the image"};

	vec_each(copy, &stack->driver_copies)
		if (string_equal((*copy)->stem, "libcuda"))
			text_printf(out, "Driver library: %s (%s)\n", escape_text(arena, (*copy)->path),
				    kinds[(*copy)->driver_copy]);
	vec_each(engine, &stack->inventory->engines)
		text_printf(out, "TensorRT engine: %s\n", escape_text(arena, engine->path));
	vec_each(file, &stack->inventory->unread)
		text_printf(out, "Not read: %s (%s)\n", escape_text(arena, file->path),
			    escape_text(arena, file->reason));
	vec_each(unit, &stack->cuda_units)
		if ((*unit)->binary->unread)
			text_printf(out, "Read in part: %s (%s)\n", escape_text(arena, (*unit)->path),
				    escape_text(arena, (*unit)->binary->unread));
}

void report_inspect(const struct stack *stack, bool verbose, struct text *out)
{
	auto_arena struct arena *arena = arena_new();
	const char *contents = stack_contents(arena, stack);

	if (*contents) {
		layout_wrap(out, "", 0, escape_text(arena, contents));
		text_add(out, "\n");
	}
	if (stack->inventory->image.metadata_only)
		text_add(out, "No layer was read.\n");
	else if (!stack->cuda_units.count)
		text_add(out, "No CUDA files.\n");
	write_rows(arena, stack, verbose, out);
	write_drivers(arena, stack, out);
}
