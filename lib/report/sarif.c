/* `check` as SARIF 2.1.0, within what GitHub code scanning accepts: one run, and files of the repository as places. */
#include <ctype.h>
#include <openssl/evp.h>

#include "base/escape.h"
#include "base/limits.h"
#include "base/path.h"
#include "report/finding.h"
#include "report/json.h"
#include "report/report.h"

enum { FINGERPRINT_BYTES = 16 };

static const struct rule_info expired_ignore = {"expired-ignore", "An ignore entry of the policy is past its date.",
						"Mend what it hid and remove it, or move its date."};
static const struct rule_info unused_ignore = {"unused-ignore", "An ignore entry of the policy matched no finding.",
					       "Remove it, or correct what it selects."};

struct sarif {
	struct arena *arena;
	json_t *rules, *results, *notifications;
	struct map rules_listed, identities;
	size_t dropped;
};

struct alert {
	const struct rule_info *rule;
	const char *level, *file;
	unsigned line;
	const char *identity; /* the same for the same fault in the next build */
	struct strings lines;
};

/* In a message, brackets make links and braces make placeholders. */
static json_t *message_of(struct arena *arena, const struct strings *lines)
{
	auto_text struct text out = {0};

	vec_each(line, lines) {
		if (out.length)
			text_add(&out, "\n");
		for (const char *c = escape_text(arena, *line); *c; c++) {
			if (strchr("[]\\{}", *c))
				text_append(&out, strchr("{}", *c) ? c : "\\", 1);
			text_append(&out, c, 1);
		}
	}
	return json_pack("{ss}", "text", text_string(&out));
}

static json_t *uri_of(const char *path)
{
	auto_text struct text uri = {0};

	if (*path == '/')
		text_add(&uri, "file://");
	for (const char *c = string_starts(path, "./") ? path + 2 : path; *c; c++)
		text_printf(&uri, isalnum((unsigned char)*c) || strchr("/-._~", *c) ? "%c" : "%%%02X",
			    (unsigned char)*c);
	return json_string(text_string(&uri));
}

static json_t *fingerprint_of(struct sarif *sarif, const char *identity)
{
	size_t *seen = map_get(&sarif->identities, identity);
	unsigned char digest[EVP_MAX_MD_SIZE];
	auto_text struct text hex = {0};

	if (!seen) {
		seen = arena_object(sarif->arena, size_t);
		map_put(sarif->arena, &sarif->identities, identity, seen);
	}
	if (!EVP_Digest(identity, strlen(identity), digest, NULL, EVP_sha256(), NULL))
		memory_exhausted();
	for (size_t i = 0; i < FINGERPRINT_BYTES; i++)
		text_printf(&hex, "%02x", digest[i]);
	text_printf(&hex, ":%zu", ++*seen);
	return json_pack("{ss}", "primaryLocationLineHash", text_string(&hex));
}

static void add_alert(struct sarif *sarif, const struct alert *alert)
{
	const struct rule_info *rule = alert->rule;
	int line = alert->line ? (int)alert->line : 1;

	if (json_array_size(sarif->results) == LIMIT_SARIF_RESULTS) {
		sarif->dropped++;
		return;
	}
	if (map_mark(sarif->arena, &sarif->rules_listed, rule->name))
		json_array_append_new(sarif->rules,
				      json_pack("{ss s{ss} s{ss} s{ss}}", "id", rule->name, "shortDescription", "text",
						rule->summary, "fullDescription", "text", rule->summary, "help", "text",
						rule->remedy));
	json_t *place = json_pack("{s{so} s{si si si si}}", "artifactLocation", "uri", uri_of(alert->file), "region",
				  "startLine", line, "startColumn", 1, "endLine", line, "endColumn", 1);

	json_array_append_new(sarif->results,
			      json_pack("{ss ss so s[{so}] so}", "ruleId", rule->name, "level", alert->level, "message",
					message_of(sarif->arena, &alert->lines), "locations", "physicalLocation", place,
					"partialFingerprints", fingerprint_of(sarif, alert->identity)));
}

/* A tag or digest changes with each build, and an alert should outlive it. */
static const char *without_version(struct arena *arena, const char *reference)
{
	const char *name = path_name(reference);

	return arena_bytes(arena, reference, (size_t)(name - reference) + strcspn(name, ":@"));
}

static void add_finding(struct sarif *sarif, const struct report *report, const struct result *result, const char *host,
			const struct finding *finding)
{
	static const char *const levels[] = {[SEVERITY_DETAIL] = "note",
					     [SEVERITY_NOTE] = "note",
					     [SEVERITY_WARN] = "warning",
					     [SEVERITY_UNKNOWN] = "warning",
					     [SEVERITY_FAIL] = "error"};
	struct arena *arena = sarif->arena;
	struct alert alert = {rule_info(finding->rule), levels[finding->severity], report->sarif_file};
	struct strings lines = finding_lines(arena, finding);

	alert.identity =
		arena_printf(arena, "%s\n%s\n%s\n%s\n%d", alert.rule->name, without_version(arena, result->reference),
			     host, finding->paths.count ? finding->paths.items[0] : "", finding->launch);
	vec_push(arena, &alert.lines,
		 arena_printf(arena, "%s on %s: %s", result->reference, host, finding_subject(finding)));
	vec_each(line, &lines)
		vec_push(arena, &alert.lines, *line);
	add_alert(sarif, &alert);
}

static void notify(struct sarif *sarif, const char *level, const char *line)
{
	struct strings lines = {.items = &line, .count = 1};

	json_array_append_new(sarif->notifications,
			      json_pack("{ss so}", "level", level, "message", message_of(sarif->arena, &lines)));
}

/* An image that was not read is an alert too: an empty list would look like a pass. Returns false if there is one. */
static bool add_errors(struct sarif *sarif, const struct report *report)
{
	struct map seen = {0};

	vec_each(result, &report->results) {
		struct alert alert = {rule_info(RULE_UNREADABLE), "error", report->sarif_file};

		if (result->verdict != VERDICT_ERROR || !map_mark(sarif->arena, &seen, result->reference))
			continue;
		alert.identity = without_version(sarif->arena, result->reference);
		vec_push(sarif->arena, &alert.lines, result->error.message);
		add_alert(sarif, &alert);
		notify(sarif, "error", result->error.message);
	}
	return seen.count == 0;
}

static void add_stale_ignore(struct sarif *sarif, const struct ignore *ignore)
{
	struct alert alert = {ignore->expired ? &expired_ignore : &unused_ignore, ignore->expired ? "warning" : "note",
			      ignore->file, ignore->line};

	alert.identity = arena_printf(sarif->arena, "%s\n%s\n%s", alert.rule->name, ignore->file, ignore->reason);
	vec_push(sarif->arena, &alert.lines, ignore_say_stale(sarif->arena, ignore));
	add_alert(sarif, &alert);
}

void report_sarif(const struct report *report, struct text *out)
{
	auto_arena struct arena *arena = arena_new();
	struct sarif sarif = {arena, json_array(), json_array(), json_array()};
	struct strings labels = report_host_labels(arena, report->hosts);
	bool complete = add_errors(&sarif, report);

	for (int severity = SEVERITY_FAIL; severity >= SEVERITY_DETAIL; severity--) {
		for (size_t i = 0; i < report->results.count; i++) {
			const struct result *result = &report->results.items[i];

			vec_each(finding, &result->findings)
				if ((int)finding->severity == severity &&
				    (finding->severity > SEVERITY_DETAIL || report->verbose))
					add_finding(&sarif, report, result, labels.items[i % labels.count], finding);
		}
	}
	vec_each(ignore, &report->stale)
		add_stale_ignore(&sarif, *ignore);
	if (sarif.dropped)
		notify(&sarif, "warning",
		       arena_printf(arena, "%zu more results were left out. The JSON report has them all.",
				    sarif.dropped));
	json_t *run = json_pack("{s{s{ss ss so}} s[{sb so}] so}", "tool", "driver", "name", "cudafit", "version",
				CUDAFIT_VERSION, "rules", sarif.rules, "invocations", "executionSuccessful", complete,
				"toolExecutionNotifications", sarif.notifications, "results", sarif.results);

	write_json(json_pack("{ss ss s[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version",
			     "2.1.0", "runs", run),
		   out);
}
