version: 1
hosts:
  - &a {name: a, gpu: [H100, "sm_86", GRID T4-16Q], driver: 550, cpu: arm64, launch: cdi, entrypoint: python, env: {A: b}}
  - {<<: *a, name: b, gpu: “RTX 3070 ...”, driver: latest, brand: geforce, wsl: true, env: [A=b]}
  - {gpu: Orin, jetpack: 6.2, l4t: r36.4.3, driver_cuda: 12.6}
rules: {ptx-jit: fail}
ignore:
  - {rule: no-kernel-image, path: /opt/**, component: c, host: a, image: i, reason: r, until: 2027-06-01}
