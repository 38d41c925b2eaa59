name: cudafit
description: Checks that container images will run on your NVIDIA GPU hosts. Needs a Debian or Ubuntu runner, and no GPU.

inputs:
  images:
    description: Images to check, one on each line. A name is looked up in the runner's Docker, then in its registry.
    required: true
  policy:
    description: The policy file. Left out, .cudafit.yaml is read.
    default: ''
  fail-on:
    description: The lightest verdict that fails the step (warn, fail or never).
    default: fail
  arguments:
    description: More arguments for `cudafit check`, one on each line, such as --gpu=RTX 4090.
    default: ''

outputs:
  status:
    description: The exit status (0 runs, 1 does not run, 2 error, 3 unknown).
    value: ${{ steps.check.outputs.status }}
  sarif:
    description: The path of the SARIF report, if one was written.
    value: ${{ steps.check.outputs.sarif }}
  json:
    description: The path of the JSON report, if one was written.
    value: ${{ steps.check.outputs.json }}

runs:
  using: composite
  steps:
    - name: Build cudafit
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        [ -x build/cudafit ] || make -j"$(nproc)" deps all
    - name: Check the images
      id: check
      shell: bash
      # Through variables, so that no input is ever read as shell code.
      env:
        INPUT_IMAGES: ${{ inputs.images }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/check" "$GITHUB_ACTION_PATH/../../build/cudafit"'
