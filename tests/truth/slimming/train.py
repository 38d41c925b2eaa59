"""A convolution and a linear layer, forwards and back."""

import torch
import torchvision

model = torch.nn.Sequential(
    torch.nn.Conv2d(3, 16, 3), torch.nn.Flatten(), torch.nn.Linear(16 * 30 * 30, 10)
).cuda()
images = torchvision.transforms.Resize(32)(torch.rand(8, 3, 64, 64, device="cuda"))
loss = model(images).square().mean()
loss.backward()
print(loss.item())
