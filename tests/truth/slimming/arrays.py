"""Random numbers, a matrix product and a kernel that NVRTC compiles, in CuPy."""

import cupy

x = cupy.random.rand(256, 256, dtype=cupy.float32)
print(float(cupy.tanh(x @ x).sum()))
