// The program of the static-program image.
#include <cstdio>

__global__ void saxpy(float a, const float *x, float *y)
{
	y[threadIdx.x] += a * x[threadIdx.x];
}

int main()
{
	constexpr int count = 256;
	float *data = nullptr;
	cudaError_t status = cudaMalloc(&data, 2 * count * sizeof(float));

	if (status == cudaSuccess) {
		saxpy<<<1, count>>>(2.0f, data, data + count);
		status = cudaGetLastError();
	}
	std::printf("%d %s\n", status, cudaGetErrorString(status));
	return status != cudaSuccess;
}
