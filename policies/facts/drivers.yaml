# CUDA toolkits and Linux driver branches.
#
# Sources: the CUDA Toolkit release notes (docs.nvidia.com/cuda/cuda-toolkit-release-notes); the pages on minor-version
# and forward compatibility under docs.nvidia.com/deploy/cuda-compatibility; installer and redistributable names under
# developer.download.nvidia.com/compute; for PTX versions, compatibility.jl in JuliaGPU/CUDA.jl.
# Not confirmed by those: drivers before 367, the pairing of PTX 9.5 with 13.5, compat hosts before 12.3, and the first
# releases of branches that no toolkit shipped with.

# driver: the first that reports this CUDA. isa: the newest PTX. minor_driver: the oldest that runs it through
# minor-version compatibility. compat_hosts: branches that its cuda-compat package accepts, used only when the package
# does not say so itself.
toolkits:
  - {cuda: 5.0, driver: 304.54, isa: 3.1}
  - {cuda: 5.5, driver: 319.37, isa: 3.2}
  - {cuda: 6.0, driver: 331.62, isa: 4.0}
  - {cuda: 6.5, driver: 340.29, isa: 4.1}
  - {cuda: 7.0, driver: 346.46, isa: 4.2}
  - {cuda: 7.5, driver: 352.31, isa: 4.3}
  - {cuda: 8.0, driver: 367.48, isa: 5.0}
  - {cuda: 9.0, driver: 384.81, isa: 6.0}
  - {cuda: 9.1, driver: 387.26, isa: 6.1}
  - {cuda: 9.2, driver: 396.26, isa: 6.2}
  - {cuda: 10.0, driver: 410.48, isa: 6.3, compat_hosts: [384]}
  - {cuda: 10.1, driver: 418.39, isa: 6.4, compat_hosts: [384, 410]}
  - {cuda: 10.2, driver: 440.33, isa: 6.5, compat_hosts: [384, 410, 418]}
  - {cuda: 11.0, driver: 450.36.06, isa: 7.0, minor_driver: 450.36.06, compat_hosts: [418, 440]}
  - {cuda: 11.1, driver: 455.23, isa: 7.1, minor_driver: 450.80.02, compat_hosts: [418, 440, 450]}
  - {cuda: 11.2, driver: 460.27.03, isa: 7.2, minor_driver: 450.80.02, compat_hosts: [418, 440, 450]}
  - {cuda: 11.3, driver: 465.19.01, isa: 7.3, minor_driver: 450.80.02, compat_hosts: [418, 440, 450, 460]}
  - {cuda: 11.4, driver: 470.42.01, isa: 7.4, minor_driver: 450.80.02, compat_hosts: [418, 440, 450, 460]}
  - {cuda: 11.5, driver: 495.29.05, isa: 7.5, minor_driver: 450.80.02, compat_hosts: [418, 440, 450, 460, 470]}
  - {cuda: 11.6, driver: 510.39.01, isa: 7.6, minor_driver: 450.80.02, compat_hosts: [418, 440, 450, 460, 470]}
  - {cuda: 11.7, driver: 515.43.04, isa: 7.7, minor_driver: 450.80.02, compat_hosts: [418, 450, 470, 510]}
  - {cuda: 11.8, driver: 520.61.05, isa: 7.8, minor_driver: 450.80.02, compat_hosts: [418, 450, 470, 510, 515]}
  - {cuda: 12.0, driver: 525.60.13, isa: 8.0, minor_driver: 525.60.13, compat_hosts: [450, 470, 510, 515]}
  - {cuda: 12.1, driver: 530.30.02, isa: 8.1, minor_driver: 525.60.13, compat_hosts: [450, 470, 510, 515, 525]}
  - {cuda: 12.2, driver: 535.54.03, isa: 8.2, minor_driver: 525.60.13, compat_hosts: [450, 470, 510, 515, 525]}
  - {cuda: 12.3, driver: 545.23.06, isa: 8.3, minor_driver: 525.60.13, compat_hosts: [470, 525, 535]}
  - {cuda: 12.4, driver: 550.54.14, isa: 8.4, minor_driver: 525.60.13, compat_hosts: [470, 525, 535]}
  - {cuda: 12.5, driver: 555.42.02, isa: 8.5, minor_driver: 525.60.13, compat_hosts: [470, 535, 550]}
  - {cuda: 12.6, driver: 560.28.03, isa: 8.5, minor_driver: 525.60.13, compat_hosts: [470, 535, 550]}
  - {cuda: 12.7, driver: 565.57.01, isa: 8.6, minor_driver: 525.60.13, driver_only: true}
  - {cuda: 12.8, driver: 570.86.10, isa: 8.7, minor_driver: 525.60.13, compat_hosts: [470, 535, 550]}
  - {cuda: 12.9, driver: 575.51.03, isa: 8.8, minor_driver: 525.60.13, compat_hosts: [535, 550, 560, 565, 570]}
  - {cuda: 13.0, driver: 580.65.06, isa: 9.0, minor_driver: 580.65.06, compat_hosts: [535, 550, 570, 575]}
  - {cuda: 13.1, driver: 590.44.01, isa: 9.1, minor_driver: 580.65.06, compat_hosts: [535, 550, 570, 575, 580]}
  - {cuda: 13.2, driver: 595.45.04, isa: 9.2, minor_driver: 580.65.06, compat_hosts: [535, 570, 580, 590]}
  - {cuda: 13.3, driver: 610.43.02, isa: 9.3, minor_driver: 580.65.06, compat_hosts: [535, 570, 580, 590, 595]}
  - {cuda: 13.4, driver: 615.71, isa: 9.4, minor_driver: 580.65.06, compat_hosts: [535, 570, 580, 590, 595, 610]}
  - {cuda: 13.5, driver: 620.70.06, isa: 9.5, minor_driver: 580.65.06}

# A number between two rows belongs to the lower one. That also places Windows drivers, as WSL2 shows them.
driver_branches:
  - {number: 367, first: 367.48, cuda: 8.0, oldest_sm: 20}
  - {number: 375, first: 375.26, cuda: 8.0, oldest_sm: 20}
  - {number: 384, first: 384.81, cuda: 9.0, oldest_sm: 20}
  - {number: 387, first: 387.26, cuda: 9.1, oldest_sm: 20}
  - {number: 390, first: 390.46, cuda: 9.1, oldest_sm: 20}
  - {number: 396, first: 396.26, cuda: 9.2, oldest_sm: 30}
  - {number: 410, first: 410.48, cuda: 10.0, oldest_sm: 30}
  - {number: 415, first: 415.13, cuda: 10.0, oldest_sm: 30}
  - {number: 418, first: 418.39, cuda: 10.1, oldest_sm: 30}
  - {number: 430, first: 430.09, cuda: 10.1, oldest_sm: 30}
  - {number: 435, first: 435.17, cuda: 10.1, oldest_sm: 30}
  - {number: 440, first: 440.33, cuda: 10.2, oldest_sm: 30}
  - {number: 450, first: 450.36.06, cuda: 11.0, oldest_sm: 30}
  - {number: 455, first: 455.23, cuda: 11.1, oldest_sm: 30}
  - {number: 460, first: 460.27.03, cuda: 11.2, oldest_sm: 30}
  - {number: 465, first: 465.19.01, cuda: 11.3, oldest_sm: 30}
  - {number: 470, first: 470.42.01, cuda: 11.4, oldest_sm: 30}
  - {number: 495, first: 495.29.05, cuda: 11.5, oldest_sm: 50}
  - {number: 510, first: 510.39.01, cuda: 11.6, oldest_sm: 50}
  - {number: 515, first: 515.43.04, cuda: 11.7, oldest_sm: 50}
  - {number: 520, first: 520.61.05, cuda: 11.8, oldest_sm: 50}
  - {number: 525, first: 525.60.13, cuda: 12.0, oldest_sm: 50}
  - {number: 530, first: 530.30.02, cuda: 12.1, oldest_sm: 50}
  - {number: 535, first: 535.54.03, cuda: 12.2, oldest_sm: 50}
  - {number: 545, first: 545.23.06, cuda: 12.3, oldest_sm: 50}
  - {number: 550, first: 550.54.14, cuda: 12.4, oldest_sm: 50}
  - {number: 555, first: 555.42.02, cuda: 12.5, oldest_sm: 50}
  - {number: 560, first: 560.28.03, cuda: 12.6, oldest_sm: 50}
  - {number: 565, first: 565.57.01, cuda: 12.7, oldest_sm: 50}
  - {number: 570, first: 570.86.10, cuda: 12.8, oldest_sm: 50}
  - {number: 575, first: 575.51.03, cuda: 12.9, oldest_sm: 50}
  - {number: 580, first: 580.65.06, cuda: 13.0, oldest_sm: 50}
  - {number: 590, first: 590.44.01, cuda: 13.1, oldest_sm: 75}
  - {number: 595, first: 595.45.04, cuda: 13.2, oldest_sm: 75}
  - {number: 610, first: 610.43.02, cuda: 13.3, oldest_sm: 75}
  - {number: 615, first: 615.71, cuda: 13.4, oldest_sm: 75}
  - {number: 620, first: 620.70.06, cuda: 13.5, oldest_sm: 75}
