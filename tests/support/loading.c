#include "support/loading.h"

#include <check.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "support/elf_writer.h"
#include "support/modules.h"
#include "support/scratch.h"

enum { NOISE_SIZE = 1200000 };

void loading_isolate(void)
{
	const char *path = arena_string(test_arena(), getenv("PATH")), *home = scratch_folder();

	clearenv();
	setenv("PATH", path ? path : "/usr/bin:/bin", 1);
	setenv("HOME", home, 1);
	setenv("XDG_RUNTIME_DIR", home, 1);
	setenv("DOCKER_HOST", test_printf("unix://%s/docker.sock", home), 1);
	setenv("CONTAINER_HOST", test_printf("unix://%s/podman.sock", home), 1);
}

const struct outcome *loading_try(struct loading loading)
{
	static struct outcome outcome;

	ingest_free(outcome.ingest);
	outcome = (struct outcome){0};
	loading.options.no_cache = !loading.options.cache_dir;
	outcome.ingest = ingest_new(&loading.options, &outcome.error);
	if (outcome.ingest)
		outcome.inventory = ingest_image(outcome.ingest, loading.reference, loading.cpu, &outcome.error);
	return &outcome;
}

const struct inventory *loading_expect(struct loading loading)
{
	const struct outcome *outcome = loading_try(loading);

	if (!outcome->inventory)
		test_abort("%s: %s", loading.reference, outcome->error.message);
	ck_assert_msg(!outcome->error.kind, "%s loaded, but left the error \"%s\"", loading.reference,
		      outcome->error.message);
	return outcome->inventory;
}

void loading_expect_failure(enum error_kind kind, const char *words, struct loading loading)
{
	const struct outcome *outcome = loading_try(loading);

	ck_assert_msg(!outcome->inventory, "%s loaded, but should fail with \"%s\"", loading.reference, words);
	ck_assert_msg(outcome->error.kind == kind && strstr(outcome->error.message, words),
		      "wanted %s \"%s\", got %s \"%s\"", error_kind_name(kind), words,
		      error_kind_name(outcome->error.kind), outcome->error.message);
}

struct pouring {
	struct bytes bytes;
	int pipe;
};

static void *pour(void *context)
{
	const struct pouring *pouring = context;
	struct error error;

	file_write_descriptor(pouring->pipe, pouring->bytes.data, pouring->bytes.size, &error);
	close(pouring->pipe);
	return NULL;
}

const char *piped(struct bytes bytes)
{
	struct pouring *pouring = arena_object(test_arena(), struct pouring);
	pthread_t thread;
	int ends[2];

	signal(SIGPIPE, SIG_IGN);
	if (pipe2(ends, O_CLOEXEC) != 0 || dup2(ends[0], STDIN_FILENO) < 0)
		test_abort("cannot make a pipe");
	close(ends[0]);
	*pouring = (struct pouring){bytes, ends[1]};
	if (pthread_create(&thread, NULL, pour, pouring) != 0)
		test_abort("cannot start a thread");
	pthread_detach(thread);
	return "-";
}

struct bytes bytes_of_noise(size_t size)
{
	char *noise = arena_alloc(test_arena(), size + 1, 1);
	uint64_t state = size;

	for (size_t i = 0; i < size; i++) {
		state = state * 6364136223846793005U + 1442695040888963407U;
		noise[i] = (char)(state >> 56);
	}
	return (struct bytes){noise, size};
}

struct recipe *sample_recipe(enum cpu cpu)
{
	struct recipe *recipe = recipe_new(cpu);

	recipe_step(recipe, "ADD base /");
	recipe_file(recipe, "/usr/lib/libold.so", elf_library(.cpu = cpu));
	recipe_link(recipe, "/lib", "usr/lib");
	recipe_step(recipe, "RUN make");
	recipe_file(recipe, "/app/noise", bytes_of_noise(NOISE_SIZE));
	recipe_file(recipe, "/app/libkernels.so",
		    elf_library(.cpu = cpu, .soname = "libkernels.so", .modules = module_for("12.4", "sm_86")));
	recipe_hard_link(recipe, "/app/n\xc3\xa4me.so", "/app/libkernels.so");
	recipe_step(recipe, "RUN rm libold.so");
	recipe_delete(recipe, "/usr/lib/libold.so");
	recipe_env(recipe, "CUDA_VERSION=12.4.1");
	recipe_entrypoint(recipe, "/app/run --fast");
	return recipe;
}

void assert_sample_files(const struct inventory *inventory)
{
	ck_assert_uint_eq(inventory->binaries.count, 2);
	ck_assert_str_eq(inventory->binaries.items[0].path, "/app/libkernels.so");
	ck_assert_str_eq(inventory->binaries.items[1].path, "/app/n\xc3\xa4me.so");
	vec_each(file, &inventory->binaries) {
		ck_assert_uint_eq(node_binary(file->node)->modules.count, 1);
		ck_assert_uint_eq(node_binary(file->node)->modules.items[0].codes.items[0].target.sm, 86);
	}
	/* A saved inventory leaves plain data out. */
	if (!inventory->saved)
		ck_assert_uint_eq(inventory_find(inventory, "/app/noise")->content->size, NOISE_SIZE);
	ck_assert_uint_eq(inventory->unread.count, 0);
	ck_assert(!inventory->image.metadata_only);
}

void assert_sample(const struct inventory *inventory, enum source_kind source)
{
	const struct image *image = &inventory->image;

	assert_sample_files(inventory);
	ck_assert_str_eq(source_name(image->source), source_name(source));
	ck_assert_str_eq(strings_variable(&image->config.env, "CUDA_VERSION"), "12.4.1");
	ck_assert_str_eq(strings_join(test_arena(), &image->config.entrypoint, " "), "/app/run --fast");
	ck_assert_uint_eq(image->layers.count, 3);
	ck_assert_str_eq(image->layers.items[inventory->binaries.items[0].node->layer].created_by, "RUN make");
	ck_assert_uint_eq(inventory->deleted.count, 1);
}
