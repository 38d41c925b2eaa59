version: 1
hosts:
  - {name: inference, gpu: T4, driver: 550.54.15}
  - {name: training, gpu: [A100, H100], driver: 570.124.06}
rules:
  ptx-jit: fail
