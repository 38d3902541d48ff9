name: CMutate
description: Mutation testing for a CMake project. Fails a pull request that adds faults which no test notices.

inputs:
  build:
    description: The CMake build folder. CMutate configures it if it does not exist.
    default: build
  since:
    description: The revision to compare with. If empty, as on a push, the whole project is mutated and nothing is gated.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  arguments:
    description: Further options of `cmutate run`, separated by white space.
    default: ''

runs:
  using: composite
  steps:
    - name: Name the caches
      id: names
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" names'

    - name: Restore CMutate
      id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.names.outputs.prefix }}
        key: ${{ steps.names.outputs.program-key }}
    - name: Build CMutate
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
    - name: Save CMutate
      if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.names.outputs.prefix }}
        key: ${{ steps.names.outputs.program-key }}

    - name: Restore the history
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.names.outputs.history }}
        key: ${{ steps.names.outputs.history-key }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.names.outputs.history-key }}
    - name: Mutate
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        SINCE: ${{ inputs.since }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" run'
    - name: Save the history
      if: ${{ !cancelled() }}
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.names.outputs.history }}
        key: ${{ steps.names.outputs.history-key }}${{ github.run_id }}-${{ github.run_attempt }}
