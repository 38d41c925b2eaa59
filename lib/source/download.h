/* A blob from a registry, as one stream however often the connection breaks. */
#pragma once

#include "source/session.h"

#define MANIFEST_TYPES                                                                                                 \
	"application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "                        \
	"application/vnd.docker.distribution.manifest.list.v2+json, "                                                  \
	"application/vnd.docker.distribution.manifest.v2+json"

/* The first read makes the request. The stream fails unless it has the blob's stated size. */
struct stream *download(struct session *session, const struct blob *blob, struct watch *watch);
