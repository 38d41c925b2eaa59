/* From an error to the findings that produce it. */
#pragma once

#include "check/result.h"
#include "query/log_match.h"

enum attribution {
	ATTRIBUTION_NO_IMAGE,
	ATTRIBUTION_FOUND,    /* a finding produces the error */
	ATTRIBUTION_POSSIBLE, /* a finding is among its causes, but predicts no error or another one */
	ATTRIBUTION_UNKNOWN,  /* nothing fits, but not all was read */
	ATTRIBUTION_CLEAR,
};

/* The word used in JSON. */
const char *attribution_name(enum attribution attribution);

struct explained {
	struct log_match match;
	enum attribution attribution;
	struct results results; /* for each host, with only the findings that fit */
};

/* All that `explain` says. */
struct diagnosis {
	VEC(struct explained) errors;
	struct strings related; /* for a rule's name: the titles of the errors that it can cause */
	struct hosts hosts;
	struct results results; /* of the image on each host; empty without one */
};

/* Recognises the input, which may also be a rule's name. False if nothing in it is known. */
bool diagnosis_start(struct arena *arena, const struct explanations *explanations, const char *bytes, size_t size,
		     struct diagnosis *diagnosis);
/* Once `results` is filled in. */
void diagnosis_attribute(struct arena *arena, struct diagnosis *diagnosis);
