#include "source/open.h"

#include "source/local.h"

struct source *source_open(const char *reference, struct registries *registries, const struct source_options *options,
			   struct error *error)
{
	const char *rest;
	enum transport transport = reference_transport(reference, &rest);

	(void)registries;
	return source_of_path(transport, rest, options, error);
}

struct registries *registries_new(const struct source_options *options)
{
	(void)options;
	return NULL;
}

void registries_free(struct registries *registries)
{
	(void)registries;
}

bool registry_tags(struct registries *registries, const char *repository, struct arena *arena, struct strings *tags,
		   struct error *error)
{
	(void)registries, (void)repository, (void)arena, (void)tags;
	return error_set(error, ERROR_UNSUPPORTED, "registries are not read yet");
}

struct source *source_of_squashed(int descriptor, uint64_t size, const struct source_options *options,
				  struct error *error)
{
	(void)descriptor, (void)size, (void)options;
	error_format(error, ERROR_UNSUPPORTED, "SquashFS is not read yet");
	return NULL;
}
