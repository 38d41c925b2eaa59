# A Kubernetes fleet with several generations of data-center GPUs.
version: 1
hosts:
  - {name: inference-old, gpu: T4, driver: 535.183.01, launch: legacy}
  - {name: inference, gpu: [L4, A10G], driver: 550.127.05, launch: cdi}
  - {name: training, gpu: [A100, H100], driver: 570.124.06, launch: cdi}
  - {name: next, gpu: B200, driver: 580.95.05, launch: cdi}
rules:
  ptx-jit: fail # every new pod would compile its kernels again
