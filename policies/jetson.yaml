# Jetson boards. Each has a JetPack or L4T release in place of a driver.
version: 1
hosts:
  - {name: camera, gpu: Jetson Nano, jetpack: 4.6.1}
  - {name: rover, gpu: Jetson AGX Xavier, l4t: 35.1.0}
  - {name: arm, gpu: [Jetson AGX Orin, Jetson Orin Nano], jetpack: 6.2}
  - {name: humanoid, gpu: Jetson AGX Thor, jetpack: 7.0}
