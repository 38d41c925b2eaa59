/* `check` for a terminal. */
#include "report/page.h"
#include "report/report.h"

/* The rules behind a verdict. */
static const char *deciding_rules(struct arena *arena, const struct result *result)
{
	struct strings names = {0};

	vec_each(finding, &result->findings)
		if (finding->severity > SEVERITY_NOTE && finding->severity == result->findings.items[0].severity)
			strings_add(arena, &names, rule_info(finding->rule)->name);
	return strings_join(arena, &names, ", ");
}

/* With `results`, each host's verdict too. */
static void write_hosts(const struct page *page, const struct hosts *hosts, const struct strings *labels,
			const struct result *results)
{
	struct columns columns = {0};
	bool named = !results;

	for (size_t i = 0; i < hosts->count; i++)
		named |= !string_equal(labels->items[i], hosts->items[i].gpu.name);
	for (size_t i = 0; i < hosts->count; i++) {
		columns_start_row(page->arena, &columns);
		columns_add(page->arena, &columns, results ? page_verdict(page, results[i].verdict) : "host ");
		if (named)
			columns_add(page->arena, &columns, page_word(page, TINT_NONE, labels->items[i]));
		columns_add(page->arena, &columns,
			    page_word(page, TINT_NONE, host_describe(page->arena, &hosts->items[i])));
		if (results)
			columns_add(page->arena, &columns,
				    page_word(page, TINT_FAINT, deciding_rules(page->arena, &results[i])));
	}
	columns_write(&columns, 0, page->out);
}

static void write_matrix(const struct page *page, const struct report *report, const struct strings *labels)
{
	struct columns columns = {0};

	write_hosts(page, report->hosts, labels, NULL);
	text_add(page->out, "\n");
	columns_start_row(page->arena, &columns);
	columns_add(page->arena, &columns, "");
	vec_each(label, labels)
		columns_add(page->arena, &columns, page_word(page, TINT_BOLD, *label));
	for (size_t i = 0; i < report->results.count; i++) {
		const struct result *result = &report->results.items[i];

		if (i % labels->count == 0) {
			columns_start_row(page->arena, &columns);
			columns_add(page->arena, &columns, page_word(page, TINT_NONE, result->reference));
		}
		columns_add(page->arena, &columns, page_verdict(page, result->verdict));
	}
	columns_write(&columns, 1, page->out);
}

/* Hosts with different CPUs may have been given different variants. */
static void write_variants(const struct page *page, const struct result *results, size_t count)
{
	struct map seen = {0};

	for (const struct result *result = results; result < results + count; result++) {
		const char *origin = result->image ? report_origin(page->arena, result->reference, result->image)
						   : result->error.message;
		bool is_new = map_mark(page->arena, &seen, origin);

		if (is_new)
			page_image(page, "image", result->reference, result->image, result->contents);
		if (result->followed && map_mark(page->arena, &seen, result->followed))
			page_paragraph(page, PAGE_LABEL_INDENT, result->followed);
		if (is_new && !result->image)
			layout_wrap(page->out, page_verdict(page, VERDICT_ERROR), PAGE_LABEL_INDENT,
				    page_word(page, TINT_NONE, result->error.message));
	}
}

/* Returns how many there are, and lists them under --verbose. */
static size_t write_ignored(const struct page *page, const struct result *results, size_t count)
{
	struct map seen = {0};

	for (const struct result *result = results; result < results + count; result++) {
		vec_each(item, &result->ignored) {
			const char *why = arena_printf(page->arena, "%s:%u: %s", item->ignore->file, item->ignore->line,
						       item->ignore->reason);
			const char *key = arena_printf(page->arena, "%d %s %s", item->finding.rule,
						       finding_subject(&item->finding), why);

			if (!map_mark(page->arena, &seen, key) || !page->verbose)
				continue;
			text_add(page->out, "\n");
			page_heading(page, page_word(page, TINT_FAINT, "ignored"), &item->finding);
			page_paragraph(page, PAGE_INDENT, why);
		}
	}
	return seen.count;
}

static void write_image(const struct page *page, const struct report *report, const struct strings *labels,
			const struct result *results)
{
	struct finding_groups groups = findings_group(page->arena, results, labels, page->verbose);
	bool alone = report->results.count == labels->count;
	auto_text struct text last = {0};

	write_variants(page, results, labels->count);
	if (alone && labels->count == 1) {
		page_host(page, results->host);
	} else if (alone) {
		text_add(page->out, "\n");
		write_hosts(page, report->hosts, labels, results);
	}
	page_findings(page, &groups, labels->count);
	size_t ignored = write_ignored(page, results, labels->count);

	text_add(&last, report_conclusion(page->arena, report, results));
	if (ignored)
		text_printf(&last, " %s ignored.", report_count(page->arena, ignored, "finding"));
	if (groups.hidden)
		text_printf(&last, " %s with --verbose.", report_count(page->arena, groups.hidden, "more note"));
	if (alone || groups.all.count || (ignored && page->verbose))
		text_add(page->out, "\n");
	page_paragraph(page, 0, text_string(&last));
}

void report_table(const struct report *report, struct text *out)
{
	auto_arena struct arena *arena = arena_new();
	struct page page = {arena, out, report->colour, report->verbose};
	struct strings labels = report_host_labels(arena, report->hosts);
	bool several = report->results.count > labels.count;

	if (!report->results.count)
		text_add(out, "No images to check.\n");
	if (several)
		write_matrix(&page, report, &labels);
	for (size_t i = 0; i < report->results.count; i += labels.count) {
		if (several)
			text_add(out, "\n");
		write_image(&page, report, &labels, &report->results.items[i]);
	}
	if (report->stale.count)
		text_add(out, "\n");
	vec_each(ignore, &report->stale)
		layout_wrap(out, page_word(&page, TINT_YELLOW, "policy"), PAGE_LABEL_INDENT,
			    page_word(&page, TINT_NONE, ignore_say_stale(arena, *ignore)));
}
