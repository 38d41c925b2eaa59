# Developers' own machines, which are mostly GeForce and so cannot use forward compatibility.
version: 1
hosts:
  - {name: lab, gpu: [RTX 3080, RTX A4000], driver: 535.104.05}
  - {name: laptops, gpu: [RTX 2000 Ada, RTX 4070], driver: 572.61, wsl: true}
  - {name: new-desks, gpu: RTX 5090, driver: latest}
ignore:
  - {rule: no-kernel-image, path: /opt/benchmarks/**, reason: they run only on the cluster}
