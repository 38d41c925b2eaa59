#include "image/reference.h"

#include <ctype.h>
#include <string.h>

#include "base/vec.h"
#include "io/digest.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

/* From the grammar of the distribution specification. */
enum {
	LONGEST_NAME = 255,
	LONGEST_TAG = 128,
};

static bool takes_image_name(enum transport transport)
{
	return transport == TRANSPORT_REGISTRY || transport == TRANSPORT_DOCKER || transport == TRANSPORT_PODMAN;
}

enum transport reference_transport(const char *reference, const char **rest)
{
	static const struct {
		const char *prefix;
		enum transport transport;
	} prefixes[] = {
		{"docker://", TRANSPORT_REGISTRY},
		{"registry:", TRANSPORT_REGISTRY},
		{"docker-daemon:", TRANSPORT_DOCKER},
		{"docker:", TRANSPORT_DOCKER},
		{"podman:", TRANSPORT_PODMAN},
		{"oci:", TRANSPORT_LAYOUT},
		{"oci-dir:", TRANSPORT_LAYOUT},
		{"oci-archive:", TRANSPORT_ARCHIVE},
		{"docker-archive:", TRANSPORT_ARCHIVE},
		{"dir:", TRANSPORT_FOLDER},
		{"file:", TRANSPORT_FILE},
		{"sif:", TRANSPORT_FILE},
		{"singularity:", TRANSPORT_FILE},
	};

	array_each(known, prefixes) {
		*rest = string_after(reference, known->prefix);
		if (!*rest)
			continue;
		/* "registry:5000/app" is a host and a port. */
		size_t digits = strspn(*rest, DIGITS);

		if (!digits || (*rest)[digits] != '/' || !takes_image_name(known->transport))
			return known->transport;
	}
	*rest = reference;
	return TRANSPORT_ANY;
}

bool reference_looks_like_path(const char *reference)
{
	static const char *const endings[] = {"/",    ".tar",  ".tgz",      ".gz",  ".zst",    ".xz",    ".bz2",
					      ".sif", ".sqsh", ".squashfs", ".whl", ".zip",    ".json",  ".so",
					      ".ptx", ".oci",  ".cubin",    ".o",   ".fatbin", ".engine"};

	if (strspn(reference, "/.~") || strstr(reference, ".tar:"))
		return true;
	if (strchr(reference, ':'))
		return false;
	array_each(ending, endings)
		if (string_ends(reference, *ending))
			return true;
	return strstr(reference, ".so.") != NULL;
}

static bool only(const char *text, const char *allowed)
{
	return *text && !text[strspn(text, allowed)];
}

bool image_tag_valid(const char *tag)
{
	return only(tag, LOWER_CASE UPPER_CASE DIGITS "_.-") && !strspn(tag, ".-") && strlen(tag) <= LONGEST_TAG;
}

static bool repository_valid(const char *path)
{
	for (;;) {
		size_t run = strspn(path, LOWER_CASE DIGITS);

		path += run;
		if (!run || !*path)
			return run > 0;
		if (*path == '-')
			path += strspn(path, "-");
		else if (string_starts(path, "__"))
			path += 2;
		else if (strchr("._/", *path))
			path++;
	}
}

static bool registry_valid(const char *registry)
{
	const char *end = registry + strspn(registry, LOWER_CASE DIGITS ".-_");

	if (*registry == '[') {
		end = registry + 1 + strspn(registry + 1, DIGITS "abcdef:.");
		if (*end++ != ']')
			return false;
	}
	return end != registry && !strspn(registry, ".-") && (!*end || (*end == ':' && only(end + 1, DIGITS)));
}

static void split_registry(struct arena *arena, char *path, struct image_name *name)
{
	size_t first = strcspn(path, "/");

	name->registry = "docker.io";
	name->repository = path;
	if (path[first] && (strcspn(path, ".:" UPPER_CASE) < first || string_starts(path, "localhost/"))) {
		path[first] = '\0';
		for (char *letter = path; *letter; letter++)
			*letter = (char)tolower((unsigned char)*letter);
		if (!string_equal(path, "index.docker.io") && !string_equal(path, "registry-1.docker.io"))
			name->registry = path;
		name->repository = path + first + 1;
	}
	if (string_equal(name->registry, "docker.io") && !strchr(name->repository, '/'))
		name->repository = arena_printf(arena, "library/%s", name->repository);
}

/* Ends the string at `mark` and returns what followed it; NULL for NULL. */
static const char *cut_at(char *mark)
{
	if (mark)
		*mark++ = '\0';
	return mark;
}

bool image_name_parse(struct arena *arena, const char *text, struct image_name *name, struct error *error)
{
	char *path = string_trim(arena_string(arena, text));

	if (strstr(path, "://"))
		return error_set(error, ERROR_USAGE,
				 "not an image name; write it with no scheme, like registry.example/app:tag");
	name->digest = cut_at(strchr(path, '@'));
	char *slash = strrchr(path, '/');

	name->tag = cut_at(strchr(slash ? slash : path, ':'));
	if (strlen(path) > LONGEST_NAME)
		return error_set(error, ERROR_USAGE, "an image name has at most %d characters", LONGEST_NAME);
	split_registry(arena, path, name);
	if (name->digest && !digest_valid(name->digest))
		return error_set(error, ERROR_USAGE, "not a valid digest; write sha256: and 64 hexadecimal digits");
	if (name->tag && !image_tag_valid(name->tag))
		return error_set(error, ERROR_USAGE, "\"%s\" is not a valid tag", name->tag);
	if (!registry_valid(name->registry))
		return error_set(error, ERROR_USAGE, "\"%s\" is not a valid registry host", name->registry);
	if (!repository_valid(name->repository))
		return error_set(error, ERROR_USAGE, "not a valid image name%s",
				 strpbrk(name->repository, UPPER_CASE) ? ": a repository must be in lower case" : "");
	return true;
}

bool image_names_agree(const char *left, const char *right)
{
	auto_arena struct arena *arena = arena_new();
	struct image_name one, other;
	struct error ignored;

	return image_name_parse(arena, left, &one, &ignored) && image_name_parse(arena, right, &other, &ignored) &&
	       string_equal(one.registry, other.registry) && string_equal(one.repository, other.repository) &&
	       string_equal(one.tag ? one.tag : "latest", other.tag ? other.tag : "latest");
}
