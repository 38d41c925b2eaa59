"""A convolution, a matrix product and an FFT in JAX, which would use the CPU unless told otherwise."""

import jax
import jax.numpy as jnp


@jax.jit
def step(x):
    y = jax.lax.conv(x, jnp.ones((16, 3, 3, 3)), (1, 1), "SAME").reshape(128, -1)
    return jnp.abs(jnp.fft.fft(jnp.tanh(y @ y.T))).sum()


with jax.default_device(jax.devices("gpu")[0]):
    print(step(jnp.ones((8, 3, 32, 32))))
