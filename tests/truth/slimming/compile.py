"""A kernel that torch.compile generates and Triton builds."""

import torch


@torch.compile
def activation(x):
    return (x.sin() * x).sum()


print(activation(torch.rand(1024, device="cuda")).item())
