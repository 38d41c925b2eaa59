// Fills a vector with a kernel of its own, and has cuBLAS measure it. Prints 32.
#include <cstdio>
#include <cublas_v2.h>

__global__ void fill(float *vector)
{
	vector[threadIdx.x] = 1.0f;
}

int main()
{
	const int length = 1024;
	float *vector, norm;
	cublasHandle_t cublas;
	cudaError_t error = cudaMalloc(&vector, length * sizeof(*vector));

	if (error == cudaSuccess) {
		fill<<<1, length>>>(vector);
		error = cudaGetLastError();
	}
	if (error != cudaSuccess) {
		fprintf(stderr, "%s\n", cudaGetErrorString(error));
		return 1;
	}
	if (cublasCreate(&cublas) || cublasSnrm2(cublas, length, vector, 1, &norm)) {
		fputs("cuBLAS failed\n", stderr);
		return 1;
	}
	printf("%g\n", norm);
	return 0;
}
