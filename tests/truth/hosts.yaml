# The hosts that expected.yaml names: a GPU and a driver branch, with a real release of that branch.
version: 1
hosts:
  - {name: t4-440, gpu: T4, driver: 440.118.02}
  - {name: t4-550, gpu: T4, driver: 550.127.05}
  - {name: t4-580, gpu: T4, driver: 580.95.05}
  - {name: v100-580, gpu: V100, driver: 580.95.05}
  - {name: a100-535, gpu: A100, driver: 535.183.01}
  - {name: a100-550, gpu: A100, driver: 550.127.05}
  - {name: a100-570, gpu: A100, driver: 570.124.06}
  - {name: a100-580, gpu: A100, driver: 580.95.05}
  - {name: h100-535, gpu: H100, driver: 535.183.01}
  - {name: h100-580, gpu: H100, driver: 580.178.04}
  - {name: b200-580, gpu: B200, driver: 580.95.05}
  - {name: gtx1080ti-550, gpu: GTX 1080 Ti, driver: 550.127.05}
  - {name: gtx1080ti-575, gpu: GTX 1080 Ti, driver: 575.57.08}
  - {name: rtx3080-470, gpu: RTX 3080, driver: "470.86"}
  - {name: rtx4090-550, gpu: RTX 4090, driver: 550.127.05}
  - {name: rtx4090-550-legacy, gpu: RTX 4090, driver: 550.127.05, launch: legacy}
  - {name: rtx4090-550-cdi, gpu: RTX 4090, driver: 550.127.05, launch: cdi}
  - {name: rtx4090-580, gpu: RTX 4090, driver: 580.95.05}
  - {name: rtx5090-575, gpu: RTX 5090, driver: 575.57.08}
  - {name: rtx5090-580, gpu: RTX 5090, driver: 580.95.05}
  - {name: arm-a100-535, gpu: A100, cpu: arm64, driver: 535.183.01}
  - {name: arm-h100-580, gpu: H100, cpu: arm64, driver: 580.95.05}
  - {name: xavier-l4t35, gpu: Jetson AGX Xavier, l4t: 35.1.0}
  - {name: orin-jetpack6, gpu: Jetson AGX Orin, jetpack: "6.2"}
