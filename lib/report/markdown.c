/* `check` as GitHub-flavoured Markdown, for a job summary or a comment. */
#include <ctype.h>

#include "base/escape.h"
#include "report/finding.h"
#include "report/groups.h"
#include "report/report.h"

enum { PATHS_SHOWN = 10 };

/* True if this character could start markup, a link, a mention or an emoji. */
static bool is_markup(const char *start, const char *c)
{
	if (*c == '_')
		return c == start || !isalnum((unsigned char)c[-1]) || !isalnum((unsigned char)c[1]);
	if (*c == ':')
		return c[1] && c[1] != ' ';
	if (*c == '.')
		return c - start >= 3 && strncasecmp(c - 3, "www", 3) == 0;
	return strchr("\\`*[]<>&|~#@$!", *c) != NULL;
}

static const char *plain(struct arena *arena, const char *string)
{
	auto_text struct text out = {0};

	string = escape_text(arena, string);
	for (const char *c = string; *c; c++) {
		if (is_markup(string, c))
			text_add(&out, "\\");
		text_append(&out, c, 1);
	}
	return arena_string(arena, text_string(&out));
}

static const char *code(struct arena *arena, const char *string)
{
	if (!*string || strpbrk(string, "`|"))
		return plain(arena, string);
	return arena_printf(arena, "`%s`", escape_text(arena, string));
}

/* Sentences, in which a `command` stays one. */
static const char *prose(struct arena *arena, const char *string)
{
	struct strings pieces = strings_split(arena, string, "`");

	if (pieces.count % 2 == 0 || strstr(string, "``"))
		return plain(arena, string);
	for (size_t i = 0; i < pieces.count; i++)
		pieces.items[i] = i % 2 ? code(arena, pieces.items[i]) : plain(arena, pieces.items[i]);
	return strings_join(arena, &pieces, "");
}

static const char *verdict_cell(struct arena *arena, enum verdict verdict)
{
	return verdict >= VERDICT_UNKNOWN ? arena_printf(arena, "**%s**", verdict_name(verdict))
					  : verdict_name(verdict);
}

static void write_hosts(struct arena *arena, const struct report *report, const struct strings *labels, bool verdicts,
			struct text *out)
{
	text_add(out, verdicts ? "| Host | Machine | Verdict |\n|---|---|---|\n" : "| Host | Machine |\n|---|---|\n");
	for (size_t i = 0; i < labels->count; i++) {
		text_printf(out, "| %s | %s |", plain(arena, labels->items[i]),
			    plain(arena, host_describe(arena, &report->hosts->items[i])));
		if (verdicts)
			text_printf(out, " %s |", verdict_cell(arena, report->results.items[i].verdict));
		text_add(out, "\n");
	}
}

static void write_matrix(struct arena *arena, const struct report *report, const struct strings *labels,
			 struct text *out)
{
	text_add(out, "\n| Image |");
	vec_each(label, labels)
		text_printf(out, " %s |", plain(arena, *label));
	text_add(out, "\n|---|");
	for (size_t i = 0; i < labels->count; i++)
		text_add(out, "---|");
	for (size_t row = 0; row < report->results.count; row += labels->count) {
		text_printf(out, "\n| %s |", code(arena, report->results.items[row].reference));
		for (size_t i = row; i < row + labels->count; i++)
			text_printf(out, " %s |", verdict_cell(arena, report->results.items[i].verdict));
	}
	text_add(out, "\n");
}

static void write_wording(struct arena *arena, const struct wording *wording, struct text *out)
{
	const struct finding *finding = wording->finding;
	const char *error = finding_error_line(arena, finding);

	text_printf(out, "- On %s: %s\n", plain(arena, strings_join(arena, &wording->hosts, ", ")),
		    prose(arena, finding->message));
	if (error)
		text_printf(out, "  - %s\n", plain(arena, error));
	if (finding->fix)
		text_printf(out, "  - Fix: %s\n", prose(arena, finding->fix));
}

static void write_group(struct arena *arena, const struct finding_group *group, struct text *out)
{
	const struct finding *first = group->first;
	const struct strings *paths = &first->paths;
	const char *facts[] = {group_other_hosts_line(arena, group), finding_launch_line(arena, first),
			       finding_need_line(arena, first), finding_layer_line(arena, first, false)};

	text_printf(out, "\n**%s** %s (%s)\n\n", severity_name(first->severity),
		    first->title ? plain(arena, first->title) : code(arena, finding_subject(first)),
		    rule_info(first->rule)->name);
	vec_each(wording, &group->wordings)
		write_wording(arena, *wording, out);
	array_each(fact, facts)
		if (*fact)
			text_printf(out, "- %s\n", plain(arena, *fact));
	if (paths->count <= (first->title ? 0U : 1U))
		return;
	for (size_t i = 0; i < paths->count && i < PATHS_SHOWN; i++)
		text_printf(out, "%s%s", i ? ", " : "- Files: ", code(arena, paths->items[i]));
	if (paths->count > PATHS_SHOWN)
		text_printf(out, " and %zu more", paths->count - PATHS_SHOWN);
	text_add(out, "\n");
}

/* Hosts mostly agree on these lines, and each is given once. */
static void write_once(struct arena *arena, struct map *seen, const char *label, const char *line, struct text *out)
{
	if (line && *line && map_mark(arena, seen, line))
		text_printf(out, "- %s: %s\n", label, plain(arena, line));
}

static void write_image(struct arena *arena, const struct report *report, const struct strings *labels,
			const struct result *results, struct text *out)
{
	struct finding_groups groups = findings_group(arena, results, labels, report->verbose);
	struct map seen = {0};

	text_printf(out, "\n### %s\n\n%s\n\n", code(arena, results->reference),
		    plain(arena, report_conclusion(arena, report, results)));
	for (const struct result *result = results; result < results + labels->count; result++) {
		if (!result->image) {
			write_once(arena, &seen, "Error", result->error.message, out);
			continue;
		}
		write_once(arena, &seen, "Image", report_origin(arena, result->reference, result->image), out);
		struct strings notices = report_notices(arena, result->image);

		vec_each(notice, &notices)
			write_once(arena, &seen, "Note", *notice, out);
		write_once(arena, &seen, "Inside", result->contents, out);
		write_once(arena, &seen, "Scope", result->followed, out);
		vec_each(item, &result->ignored)
			write_once(arena, &seen, "Ignored",
				   arena_printf(arena, "%s, %s (%s)", rule_info(item->finding.rule)->name,
						finding_subject(&item->finding), item->ignore->reason),
				   out);
	}
	vec_each(group, &groups.all)
		write_group(arena, *group, out);
}

void report_markdown(const struct report *report, struct text *out)
{
	auto_arena struct arena *arena = arena_new();
	struct strings labels = report_host_labels(arena, report->hosts);

	text_add(out, "## cudafit\n\n");
	write_hosts(arena, report, &labels, report->results.count == labels.count, out);
	if (report->results.count > labels.count)
		write_matrix(arena, report, &labels, out);
	for (size_t i = 0; i < report->results.count; i += labels.count)
		write_image(arena, report, &labels, &report->results.items[i], out);
	if (report->stale.count)
		text_add(out, "\n### Policy\n\n");
	vec_each(ignore, &report->stale)
		text_printf(out, "- At %s\n", plain(arena, ignore_say_stale(arena, *ignore)));
}
