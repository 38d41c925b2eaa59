/* What the user typed for an image: a prefix, then a path or a name. Nothing here touches a file or a network. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum transport {
	TRANSPORT_ANY, /* no prefix */
	TRANSPORT_REGISTRY,
	TRANSPORT_DOCKER,
	TRANSPORT_PODMAN,
	TRANSPORT_LAYOUT,
	TRANSPORT_ARCHIVE,
	TRANSPORT_FOLDER,
	TRANSPORT_FILE,
};

/* `rest` is what follows the prefix. */
enum transport reference_transport(const char *reference, const char **rest);
/* True if nobody would mean a registry by this, even though no such file exists. */
bool reference_looks_like_path(const char *reference);

struct image_name {
	const char *registry;     /* host[:port] in lower case; "docker.io" for Docker Hub */
	const char *repository;   /* with "library/" where Docker Hub implies it */
	const char *tag, *digest; /* NULL if not given */
};

/* [host[:port]/]path[:tag][@digest] */
bool image_name_parse(struct arena *arena, const char *text, struct image_name *name, struct error *error);
/* True if both are names, and of the same registry, repository and tag. */
bool image_names_agree(const char *left, const char *right);
bool image_tag_valid(const char *tag);
