# Copy to .github/workflows/. It expects cudafit's source in tools/cudafit, and your hosts in .cudafit.yaml.
name: GPU fit
# Code scanning compares a pull request with its last run on the default branch.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  actions: read  # upload-sarif needs it in a private repository
  contents: read
  security-events: write

jobs:
  cudafit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: docker build -t app:candidate .
      - uses: ./tools/cudafit/docker/action
        id: cudafit
        with:
          images: docker-daemon:app:candidate
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.cudafit.outputs.sarif != '' }}
        with:
          sarif_file: ${{ steps.cudafit.outputs.sarif }}
