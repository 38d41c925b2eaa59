/* What `diff` prints. */
#include "report/commands.h"
#include "report/names.h"
#include "report/regions.h"

static const char *change_head(const struct page *page, enum change change)
{
	static const enum tint tints[] = {
		[CHANGE_NONE] = TINT_FAINT,    [CHANGE_LOST] = TINT_RED,     [CHANGE_UNCERTAIN] = TINT_MAGENTA,
		[CHANGE_SLOWER] = TINT_YELLOW, [CHANGE_GAINED] = TINT_GREEN, [CHANGE_FASTER] = TINT_GREEN,
	};

	return page_word(page, tints[change], change == CHANGE_LOST ? "LOST" : change_name(change));
}

static const char *aside_of(const struct blame *blame)
{
	bool better = blame->change == CHANGE_GAINED || blame->change == CHANGE_FASTER;

	if (blame->support == SUPPORT_COMPAT)
		return better ? "no longer only through forward compatibility"
			      : "now only through forward compatibility";
	if (blame->support == SUPPORT_LAUNCH)
		return better ? "no longer under one launch mode only" : "now under one launch mode only";
	if (blame->support == SUPPORT_JIT)
		return better ? "no longer through JIT" : "now through JIT";
	return better ? "no longer stopped by" : NULL;
}

static void write_hosts(const struct page *page, const struct difference *difference)
{
	struct arena *arena = page->arena;
	struct strings labels = report_host_labels(arena, &difference->hosts);
	struct result *worse = arena_alloc(arena, labels.count, sizeof(*worse));
	struct columns table = {0};

	for (size_t i = 0; i < labels.count; i++) {
		const struct result *old = &difference->old_results.items[i], *new = &difference->new_results.items[i];
		enum change change = change_on_host(old, new);

		worse[i].host = new->host;
		columns_start_row(arena, &table);
		columns_add(arena, &table, change_head(page, change));
		columns_add(arena, &table,
			    arena_printf(arena, "%s -> %s", page_verdict(page, old->verdict),
					 page_verdict(page, new->verdict)));
		columns_add(arena, &table, page_word(page, TINT_NONE, labels.items[i]));
		columns_add(arena, &table, page_word(page, TINT_NONE, host_describe(arena, new->host)));
		vec_each(finding, &new->findings)
			if (finding->severity >= SEVERITY_UNKNOWN &&
			    (change == CHANGE_LOST || change == CHANGE_UNCERTAIN))
				vec_push(arena, &worse[i].findings, *finding);
	}
	struct finding_groups groups = findings_group(arena, worse, &labels, false);

	text_add(page->out, "\n");
	columns_write(&table, 0, page->out);
	page_findings(page, &groups, labels.count);
}

static const char *conclusion(const struct difference *difference, bool changed)
{
	bool on_hosts = difference->hosts.count > 0;

	if (difference->outcome == CHANGE_LOST)
		return on_hosts ? "Support was lost on your hosts." : "Support was lost.";
	if (difference->outcome == CHANGE_UNCERTAIN)
		return "Cannot tell whether support was lost.";
	if (on_hosts)
		return "No support was lost on your hosts.";
	return changed ? "No support was lost." : "Both run on the same GPUs and drivers.";
}

void report_diff_table(const struct page *page, const struct difference *difference)
{
	bool changed = difference->platforms_lost.count > 0;

	page_image(page, "old", difference->old->reference, difference->old->image, difference->old->contents);
	page_image(page, "new", difference->new->reference, difference->new->image, difference->new->contents);
	vec_each(platform, &difference->platforms_lost)
		text_printf(page->out, "\n%s    the variant for %s\n", change_head(page, CHANGE_LOST),
			    page_word(page, TINT_NONE, *platform));
	for (size_t i = 0; i < difference->new->grid_count; i++) {
		vec_each(blame, &difference->changes[i]) {
			text_add(page->out, "\n");
			page_blame(page, change_head(page, blame->change), &difference->new->grids[i], blame,
				   aside_of(blame));
			changed = true;
		}
	}
	if (difference->hosts.count)
		write_hosts(page, difference);
	text_printf(page->out, "\n%s\n", conclusion(difference, changed));
}

void report_diff_json(const struct difference *difference, struct text *out)
{
	json_t *changes = json_array(), *hosts = json_array();

	for (size_t i = 0; i < difference->new->grid_count; i++) {
		vec_each(blame, &difference->changes[i]) {
			json_t *change = json_blame(&difference->new->grids[i], blame);

			json_object_set_new(change, "change", json_string(change_name(blame->change)));
			json_array_append_new(changes, change);
		}
	}
	for (size_t i = 0; i < difference->hosts.count; i++) {
		const struct result *old = &difference->old_results.items[i], *new = &difference->new_results.items[i];

		json_array_append_new(hosts, json_pack("{ss so so}", "change", change_name(change_on_host(old, new)),
						       "old", result_to_json(old), "new", result_to_json(new)));
	}
	write_json(document_to_json(
			   json_pack("{so so ss ss so so so}", "old",
				     image_to_json(difference->old->reference, difference->old->image), "new",
				     image_to_json(difference->new->reference, difference->new->image), "cpu",
				     cpu_name(difference->new->grids[0].cpu), "outcome",
				     difference->outcome == CHANGE_NONE ? "kept" : change_name(difference->outcome),
				     "platforms_lost", strings_to_json(&difference->platforms_lost), "changes", changes,
				     "hosts", hosts)),
		   out);
}
