/*
 * bin/cudafit of the self-contained tarball. It is static, so it starts anywhere, and it runs the real program under
 * the bundled glibc. The real program cannot be static itself: it opens the host's libcuda.
 */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#ifdef __aarch64__
#define LOADER "ld-linux-aarch64.so.1"
#else
#define LOADER "ld-linux-x86-64.so.2"
#endif

enum {
	STATUS_ERROR = 2,
	LOADER_ARGUMENTS = 4,
};

static _Noreturn void give_up(const char *what)
{
	fprintf(stderr, "cudafit: %s: %s\n", what, strerror(errno));
	exit(STATUS_ERROR);
}

static char *join(const char *first, const char *separator, const char *second)
{
	char *joined;

	if (asprintf(&joined, "%s%s%s", first, separator, second) < 0)
		give_up("memory");
	return joined;
}

/* The kernel passes the path that was executed, so this works without /proc. */
static char *bundle_folder(void)
{
	static char self[PATH_MAX];
	const char *executed = (const char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */

	if (!executed || !realpath(executed, self))
		give_up("cannot tell where the program is");
	*strrchr(self, '/') = '\0';
	return join(self, "/", "../lib/cudafit");
}

/* The bundled authorities are the last resort: the user's and the system's come first, and the program finds those. */
static void offer_certificates(const char *bundle)
{
	static const char *const systems[] = {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
					      "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};

	for (size_t i = 0; i < sizeof(systems) / sizeof(systems[0]); i++)
		if (access(systems[i], R_OK) == 0)
			return;
	char *bundled = join(bundle, "/", "ca-certificates.crt");

	if (setenv("CURL_CA_BUNDLE", bundled, 0) != 0)
		give_up("CURL_CA_BUNDLE");
	free(bundled);
}

int main(int count, char **arguments)
{
	static char library_path_flag[] = "--library-path";
	char **command = calloc((size_t)count + LOADER_ARGUMENTS, sizeof(*command));
	const char *inherited = getenv("LD_LIBRARY_PATH");
	char *bundle = bundle_folder();

	if (!command)
		give_up("memory");
	/* The flag overrides the variable, which `dir:/` and credential helpers must see as it was. */
	command[0] = join(bundle, "/", LOADER);
	command[1] = library_path_flag;
	command[2] = inherited && *inherited ? join(bundle, ":", inherited) : bundle;
	command[3] = join(bundle, "/", "cudafit");
	for (int i = 1; i < count; i++)
		command[LOADER_ARGUMENTS + i - 1] = arguments[i];
	offer_certificates(bundle);
	execv(command[0], command);
	give_up(command[0]);
}
