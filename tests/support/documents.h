/* Reads the program's output with other people's parsers. */
#pragma once

#include "support/run.h"

/* The validator's run on one or more JSON documents, for docs/schemas/NAME.schema.json. Its status is 0 if all are
 * valid. */
const struct run *run_validator(const char *name, const char *documents);
/* The value of an XPath expression, by xmllint. Ends the test if the XML is not well formed. */
const char *xml_query(const char *xml, const char *expression);
/* As GitHub renders it. */
const char *markdown_as_html(const char *markdown);
/* A shell script, in which $CUDAFIT starts the program and "$1" is `argument`. */
const struct run *run_shell(const char *script, const char *argument);
/* A file of the repository, as an absolute path. */
const char *repository_file(const char *name);
