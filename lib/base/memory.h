/* Heap allocation and clean-up attributes. Running out of memory ends the program with status 2. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define array_each(item, array)                                                                                        \
	for (__typeof__(&(array)[0]) item = (array); (item) < (array) + ARRAY_LENGTH(array); (item)++)

/* Zeroed memory for `count` objects. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_string(const char *string) __attribute__((returns_nonnull));
_Noreturn void memory_exhausted(void);

void memory_cleanup(void *pointer);
void descriptor_cleanup(const int *descriptor);

/* `auto_free char *name = ...` and `auto_close int fd = ...` are released when they leave scope. */
#define auto_free __attribute__((cleanup(memory_cleanup)))
#define auto_close __attribute__((cleanup(descriptor_cleanup)))
