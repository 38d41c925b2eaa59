#include "query/region.h"

static enum mark mark_of(const struct grid_row *row, const bool *inside, size_t column)
{
	if (row->cells[column].support == SUPPORT_NO_HOST)
		return MARK_FREE;
	return inside[column] ? MARK_IN : MARK_OUT;
}

bool region_join(struct arena *arena, const struct grid *grid, struct grid_region *region, const struct grid_row *row,
		 const bool *inside)
{
	if (!region->marks)
		region->marks = arena_alloc(arena, grid->columns.count, sizeof(*region->marks));
	for (size_t i = 0; i < grid->columns.count; i++) {
		enum mark mark = mark_of(row, inside, i);

		if (mark != MARK_FREE && region->marks[i] != MARK_FREE && mark != region->marks[i])
			return false;
	}
	for (size_t i = 0; i < grid->columns.count; i++)
		if (region->marks[i] == MARK_FREE)
			region->marks[i] = mark_of(row, inside, i);
	vec_push(arena, &region->rows, row);
	return true;
}

struct column_spans region_spans(struct arena *arena, const struct grid *grid, const struct grid_region *region)
{
	struct column_spans column_spans = {0};
	struct column_span *open = NULL;
	bool at_start = true;

	for (size_t i = 0; i < grid->columns.count; i++) {
		if (region->marks[i] == MARK_IN && open) {
			open->last = i;
		} else if (region->marks[i] == MARK_IN) {
			vec_push(arena, &column_spans, (struct column_span){i, i, at_start, true});
			open = &column_spans.items[column_spans.count - 1];
		} else if (region->marks[i] == MARK_OUT) {
			if (open)
				open->to_end = false;
			open = NULL;
			at_start = false;
		}
	}
	return column_spans;
}
