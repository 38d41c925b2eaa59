/* The rows of `nvidia-smi --query-gpu=... --format=csv`, in any order of columns, with or without a heading. */
#include "base/text.h"
#include "detect/paste_state.h"

struct csv_row {
	const char *name;
	struct version driver;
	unsigned sm;
};

/* A spreadsheet may have saved it with semicolons or tabs, and quotes. */
static struct strings split_fields(struct arena *arena, const char *text)
{
	struct strings fields = strings_split(arena, text, strchr(text, ';') ? ";" : strchr(text, ',') ? "," : "\t");

	vec_each(field, &fields) {
		char *bare = string_trim(arena_string(arena, *field));

		if (*bare == '"' && string_ends(bare + 1, "\"")) {
			*strrchr(bare, '"') = '\0';
			bare = string_trim(bare + 1);
		}
		*field = bare;
	}
	return fields;
}

static bool read_heading(struct paste *in, const struct strings *fields)
{
	struct csv_heading heading = {.width = fields->count};

	for (size_t i = 0; i < fields->count; i++) {
		if (strcasecmp(fields->items[i], "name") == 0 || strcasecmp(fields->items[i], "gpu_name") == 0)
			heading.name = i + 1;
		if (strcasecmp(fields->items[i], "driver_version") == 0)
			heading.driver = i + 1;
		if (strcasecmp(fields->items[i], "compute_cap") == 0)
			heading.compute = i + 1;
	}
	if (heading.driver || heading.compute)
		in->heading = heading;
	return heading.driver || heading.compute;
}

static bool is_number(const char *field)
{
	struct version version;

	return version_parse(field, &version);
}

static struct csv_row row_by_heading(const struct csv_heading *heading, const struct strings *fields)
{
	struct csv_row row = {heading->name ? fields->items[heading->name - 1] : NULL};

	if (heading->driver && is_number(fields->items[heading->driver - 1]))
		row.driver = paste_driver(fields->items[heading->driver - 1]);
	if (heading->compute && is_number(fields->items[heading->compute - 1]))
		row.sm = paste_capability(fields->items[heading->compute - 1]);
	return row;
}

/* A value that two fields could be, as when watts look like a driver, is left out and so asked for. */
static struct csv_row row_by_shape(struct paste *in, const struct strings *fields)
{
	struct csv_row row = {0};
	size_t drivers = 0, capabilities = 0;

	vec_each(field, fields) {
		if (!is_number(*field))
			continue;
		struct version driver = paste_driver(*field);

		if (driver.count > 1 && driver.field[1] && facts_branch(in->facts, driver))
			row.driver = drivers++ ? (struct version){0} : driver;
		if (paste_capability(*field))
			row.sm = capabilities++ ? 0 : paste_capability(*field);
	}
	vec_each(field, fields) {
		bool printed = string_starts(*field, "NVIDIA ");

		if (!row.name &&
		    ((printed && row.sm) || ((printed || drivers || capabilities) && paste_is_gpu(in, *field))))
			row.name = *field;
	}
	return row.name ? row : (struct csv_row){0};
}

void paste_read_csv(struct paste *in, const char *text)
{
	if (!strpbrk(text, ",;\t") && !string_starts(text, "NVIDIA ") && in->heading.width != 1 && !strchr(text, '_'))
		return;
	auto_arena struct arena *scratch = arena_new();
	struct strings fields = split_fields(scratch, text);

	if (read_heading(in, &fields))
		return;
	struct csv_row row =
		fields.count == in->heading.width ? row_by_heading(&in->heading, &fields) : (struct csv_row){0};

	if (!row.sm && !version_known(row.driver))
		row = row_by_shape(in, &fields);
	paste_start_driver(in, row.driver);
	if (row.name || row.sm) {
		paste_add_gpu(in, row.name);
		in->gpu.sm = row.sm;
	}
}
