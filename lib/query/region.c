#include "query/region.h"

static enum mark mark_of(const struct grid_row *row, const bool *inside, size_t column)
{
	if (row->cells[column].support == SUPPORT_NO_HOST)
		return MARK_FREE;
	return inside[column] ? MARK_IN : MARK_OUT;
}

bool area_join(struct arena *arena, const struct grid *grid, struct area *area, const struct grid_row *row,
	       const bool *inside)
{
	if (!area->marks)
		area->marks = arena_alloc(arena, grid->columns.count, sizeof(*area->marks));
	for (size_t i = 0; i < grid->columns.count; i++) {
		enum mark mark = mark_of(row, inside, i);

		if (mark != MARK_FREE && area->marks[i] != MARK_FREE && mark != area->marks[i])
			return false;
	}
	for (size_t i = 0; i < grid->columns.count; i++)
		if (area->marks[i] == MARK_FREE)
			area->marks[i] = mark_of(row, inside, i);
	vec_push(arena, &area->rows, row);
	return true;
}

struct spans area_spans(struct arena *arena, const struct grid *grid, const struct area *area)
{
	struct spans spans = {0};
	struct span *open = NULL;
	bool at_start = true;

	for (size_t i = 0; i < grid->columns.count; i++) {
		if (area->marks[i] == MARK_IN && open) {
			open->last = i;
		} else if (area->marks[i] == MARK_IN) {
			vec_push(arena, &spans, (struct span){i, i, at_start, true});
			open = &spans.items[spans.count - 1];
		} else if (area->marks[i] == MARK_OUT) {
			if (open)
				open->to_end = false;
			open = NULL;
			at_start = false;
		}
	}
	return spans;
}
