/* Where Docker and Podman listen. */
#include <string.h>
#include <unistd.h>

#include "source/daemon.h"
#include "source/environment.h"

/* What `docker context use` chose, as Docker Desktop, Colima and rootless Docker set it up. */
static const char *context_address(struct arena *arena)
{
	struct error ignored;
	const char *path = docker_config_path(arena, "config.json");
	json_auto_t *config = path ? settings_file_read(path, &ignored) : NULL;
	const char *name =
		variable("DOCKER_CONTEXT") ? variable("DOCKER_CONTEXT") : json_text(config, "currentContext");

	if (!path || !name)
		return NULL;
	struct digest digest = digest_of(name, strlen(name), NULL);
	const char *inside = arena_printf(arena, "contexts/meta/%s/meta.json", digest_hex(digest.text));
	json_auto_t *context = settings_file_read(docker_config_path(arena, inside), &ignored);

	return arena_string(arena, json_text(json_object_get(json_object_get(context, "Endpoints"), "docker"), "Host"));
}

static void add_socket(struct arena *arena, struct strings *addresses, const char *path)
{
	if (path && access(path, F_OK) == 0)
		vec_push(arena, addresses, arena_printf(arena, "unix://%s", path));
}

struct strings daemon_addresses(struct arena *arena, enum transport transport)
{
	bool docker = transport != TRANSPORT_PODMAN, podman = transport != TRANSPORT_DOCKER;
	struct strings addresses = {0};

	if (docker && variable("DOCKER_HOST"))
		vec_push(arena, &addresses, variable("DOCKER_HOST"));
	if (podman && variable("CONTAINER_HOST"))
		strings_add(arena, &addresses, variable("CONTAINER_HOST"));
	/* Someone who has named a daemon does not mean any other. */
	if (addresses.count)
		return addresses;
	const char *context = docker ? context_address(arena) : NULL;

	if (context) {
		vec_push(arena, &addresses, context);
	} else if (docker) {
		add_socket(arena, &addresses, "/var/run/docker.sock");
		add_socket(arena, &addresses, variable_path(arena, "XDG_RUNTIME_DIR", "docker.sock"));
	}
	if (podman) {
		add_socket(arena, &addresses, variable_path(arena, "XDG_RUNTIME_DIR", "podman/podman.sock"));
		add_socket(arena, &addresses, "/run/podman/podman.sock");
	}
	return addresses;
}
