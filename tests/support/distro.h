/* Base images. */
#pragma once

#include "support/elf_writer.h"
#include "support/recipe.h"

#define SITE_PACKAGES "/usr/local/lib/python3.10/dist-packages"

/* One layer like Ubuntu 22.04: merged /usr, glibc 2.35, GCC 12's libstdc++, ld.so.conf, dpkg's files, bash and env. */
struct recipe *debian_like(enum cpu cpu);
/* An amd64 debian_like() with one more layer, which holds this file. */
struct recipe *image_with(const char *path, struct bytes bytes);
/* A layer with /usr/bin/python3, whose packages go in SITE_PACKAGES. */
void install_python(struct recipe *recipe);

/* "/usr/lib/x86_64-linux-gnu" */
const char *system_library_folder(const struct recipe *recipe);
/* A library for the recipe's CPU, with a link for its soname where the file is named otherwise. */
void install_library_from(struct recipe *recipe, const char *folder, const char *name, struct elf_wish wish);
#define install_library(recipe, folder, name, ...)                                                                     \
	install_library_from(recipe, folder, name, (struct elf_wish){.is_program = false, __VA_ARGS__})
/* A program for the recipe's CPU. */
#define install_program(recipe, path, ...) recipe_file(recipe, path, elf_program(.cpu = (recipe)->cpu, __VA_ARGS__))
