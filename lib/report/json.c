#include "report/json.h"

#include "base/escape.h"
#include "report/report.h"

enum {
	SCHEMA = 1
};

json_t *json_quote(const char *string)
{
	json_t *value = string ? json_string(string) : json_null();

	if (value)
		return value;
	auto_arena struct arena *scratch = arena_new();

	return json_string(escape_text(scratch, string));
}

json_t *json_quotes(const struct strings *strings)
{
	json_t *array = json_array();

	vec_each(string, strings)
		json_array_append_new(array, json_quote(*string));
	return array;
}

json_t *json_version(struct version version)
{
	return version_known(version) ? json_string(version_string(version)) : json_null();
}

json_t *json_image(const char *reference, const struct image *image)
{
	static const struct image unread;
	const struct image *known = image ? image : &unread;
	bool saved = report_is_saved(reference, image);
	auto_arena struct arena *scratch = arena_new();

	return json_pack("{so ss? so so so so}", "reference", json_quote(saved ? known->reference : reference),
			 "source", image ? source_name(image->source) : NULL, "digest", json_quote(known->digest),
			 "index_digest", json_quote(known->index_digest), "platform",
			 json_quote(report_platform(scratch, known)), "inventory",
			 json_quote(saved ? reference : NULL));
}

json_t *json_host(const struct host *host)
{
	struct version jetpack = host->jetson ? host->jetson->jetpack : (struct version){0};

	return json_pack("{so so si ss so so so so ss?}", "name", json_quote(host->name), "gpu",
			 json_quote(host->gpu.name), "sm", (int)host->gpu.sm, "cpu", cpu_name(host->cpu), "driver",
			 json_version(host->driver), "driver_cuda", json_version(host->driver_cuda), "jetpack",
			 json_version(jetpack), "l4t", json_version(host->l4t), "launch", launch_name(host->launch));
}

static json_t *json_layer(const struct finding *finding)
{
	if (!finding->layer)
		return json_null();
	return json_pack("{sI so so}", "index", (json_int_t)finding->layer_number, "digest",
			 json_quote(finding->layer->digest), "created_by", json_quote(finding->layer->created_by));
}

json_t *json_finding(const struct finding *finding)
{
	return json_pack("{ss ss so so so ss? so so so so so}", "rule", rule_info(finding->rule)->name, "severity",
			 severity_name(finding->severity), "cuda_error",
			 finding->cuda_error ? json_integer(finding->cuda_error) : json_null(), "error_text",
			 json_quote(finding->error_text), "component", json_quote(finding->component), "launch",
			 launch_name(finding->launch), "title", json_quote(finding->title), "paths",
			 json_quotes(&finding->paths), "layer", json_layer(finding), "message",
			 json_quote(finding->message), "fix", json_quote(finding->fix));
}

static json_t *json_ignore(const struct ignore *ignore)
{
	return json_pack("{so sI so so}", "file", json_quote(ignore->file), "line", (json_int_t)ignore->line, "reason",
			 json_quote(ignore->reason), "until", json_quote(ignore->until));
}

json_t *json_result(const struct result *result)
{
	json_t *findings = json_array(), *ignored = json_array();

	vec_each(finding, &result->findings)
		json_array_append_new(findings, json_finding(finding));
	vec_each(item, &result->ignored) {
		json_t *finding = json_finding(&item->finding);

		json_object_set_new(finding, "ignore", json_ignore(item->ignore));
		json_array_append_new(ignored, finding);
	}
	json_t *object =
		json_pack("{so so ss so so sI so so}", "image", json_image(result->reference, result->image), "host",
			  json_host(result->host), "verdict", verdict_name(result->verdict), "min_driver",
			  json_version(result->min_driver), "contents", json_quote(result->contents), "cuda_files",
			  (json_int_t)result->cuda_files, "findings", findings, "ignored", ignored);

	if (result->verdict == VERDICT_ERROR)
		json_object_set_new(object, "error",
				    json_pack("{ss so}", "kind", error_kind_name(result->error.kind), "message",
					      json_quote(result->error.message)));
	return object;
}

json_t *json_document(json_t *body)
{
	json_t *document =
		json_pack("{si s{ss ss}}", "schema", SCHEMA, "tool", "name", "cudafit", "version", CUDAFIT_VERSION);

	if (json_object_update(document, body) != 0)
		memory_exhausted();
	json_decref(body);
	return document;
}

static int append_piece(const char *bytes, size_t size, void *out)
{
	text_append(out, bytes, size);
	return 0;
}

void json_write(json_t *value, struct text *out)
{
	if (json_dump_callback(value, append_piece, out, JSON_INDENT(2) | JSON_ENSURE_ASCII) != 0)
		memory_exhausted();
	text_add(out, "\n");
	json_decref(value);
}

void report_json(const struct report *report, struct text *out)
{
	json_t *results = json_array(), *stale = json_array();

	vec_each(result, &report->results)
		json_array_append_new(results, json_result(result));
	vec_each(ignore, &report->stale) {
		json_t *item = json_ignore(*ignore);

		json_object_set_new(item, "state", json_string((*ignore)->expired ? "expired" : "unused"));
		json_array_append_new(stale, item);
	}
	json_write(json_document(json_pack("{so so}", "results", results, "stale_ignores", stale)), out);
}
