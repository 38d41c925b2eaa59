# The hosts of `make demo`.
version: 1
hosts:
  - {name: training, gpu: H100, driver: 550.54.15}
  - {name: workstation, gpu: RTX 3080, driver: 470.86}
  - {name: camera, gpu: Jetson AGX Xavier, jetpack: 4.2}
  - {name: robot, gpu: Jetson AGX Xavier, l4t: 35.1.0}
