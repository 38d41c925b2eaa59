/* The values that every JSON document shares. Each function returns a new reference, for json_pack()'s "o". */
#pragma once

#include <jansson.h>

#include "check/result.h"

/* A string for any bytes: those that are not UTF-8 become \xNN. Null for NULL. */
json_t *json_quote(const char *string);
json_t *json_quotes(const struct strings *strings);
/* A string, or null if not known. */
json_t *json_version(struct version version);
/* `image` is NULL if it could not be read. */
json_t *json_image(const char *reference, const struct image *image);
json_t *json_host(const struct host *host);
json_t *json_finding(const struct finding *finding);
json_t *json_result(const struct result *result);

/* The schema number and the tool's version, followed by the members of `body`, whose reference it takes. */
json_t *json_document(json_t *body);
/* Indented ASCII and a newline. Takes the reference. */
void json_write(json_t *value, struct text *out);
