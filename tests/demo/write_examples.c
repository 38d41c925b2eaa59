/* Writes the images of `make demo`, as OCI layouts, into the folder given. */
#include <stdio.h>

#include "support/examples.h"
#include "support/layout.h"

int main(int count, char **arguments)
{
	static const struct {
		const char *name;
		struct recipe *(*make)(void);
	} examples[] = {
		{"healthy", healthy_example},           {"default-target", default_target_example},
		{"slim-python", slim_python_example},   {"ngc-like", ngc_example},
		{"older-jetson", older_jetson_example}, {"arm-server", arm_server_example},
	};

	if (count != 2) {
		fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
		return EXIT_FAILURE;
	}
	array_each(example, examples)
		recipe_layout_at(example->make(), test_printf("%s/%s", arguments[1], example->name));
	return EXIT_SUCCESS;
}
