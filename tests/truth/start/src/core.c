/* libgpukit: kernels, and a call to the driver. Each macro adds what one case needs. */
#include <stdio.h>

__asm__(".section .nv_fatbin, \"a\"\n.balign 8\n.incbin \"kernels.nv_fatbin\"\n.previous");

int cuInit(unsigned int flags);

int gpukit_launch(void)
{
	printf("The driver answered %d.\n", cuInit(0));
	return 0;
}

#ifdef VERSION_2
int gpukit_launch_async(void)
{
	return gpukit_launch();
}
#endif

#ifdef GREEN_CONTEXTS
/* New in CUDA 12.4. */
int cuGreenCtxDestroy(void *context);

int gpukit_destroy(void *context)
{
	return cuGreenCtxDestroy(context);
}
#endif
