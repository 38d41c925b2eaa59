name: p
services:
  a: {image: "a:${T:-${U-1}}", gpus: all, entrypoint: "", command: "a 'b c' \\d $$", environment: [A=1, B], volumes: ["a:/b:ro", {target: /c}], user: "${U:+1}", env_file: e}
  b: {build: ., environment: {A: null, B: "${C:?no}"}, deploy: {resources: {reservations: {devices: [{capabilities: [gpu, video]}]}}}}
