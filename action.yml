name: isostep verify
description: Check that a game or physics scene steps identically on every platform, after a restore, and as it did before

inputs:
  scenes:
    description: Scene files or patterns such as levels/**/*.json, one on each line. Without these, a room or a game, the embedded suite is run.
  room:
    description: A JavaScript module whose default export is a room's definition
  game:
    description: The folder of a Rust game, or a wasm module that speaks the protocol
  features:
    description: Features to build that game with, such as ggrs,hard-mode
  engine:
    description: matter, matter-clone, rapier, or the path of an adapter module
  baseline:
    description: A file that `isostep verify --baseline FILE --update-baseline` wrote
  reveals:
    description: Fields of a view that are meant to follow hidden things, such as state.compass
  platforms:
    description: Such as native,node,chromium. Each must finish. The default is every runtime found.
  ticks:
    description: How many ticks to compare. The default is 600 of a scene, and 3600 of a room, game or adapter.
  args:
    description: Further arguments of `isostep verify`, one on each line, such as --seed=4,5
  working-directory:
    description: The folder that the paths above are relative to
    default: .

outputs:
  verdict:
    description: safe, unsafe or inconclusive; empty if the input was refused
    value: ${{ steps.verify.outputs.verdict }}
  report:
    description: The folder with the HTML, Markdown, JUnit and JSON reports
    value: ${{ steps.verify.outputs.report }}

runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none of them is ever read as code.
    - id: verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_SCENES: ${{ inputs.scenes }}
        INPUT_ROOM: ${{ inputs.room }}
        INPUT_FEATURES: ${{ inputs.features }}
        INPUT_GAME: ${{ inputs.game }}
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_REVEALS: ${{ inputs.reveals }}
        INPUT_PLATFORMS: ${{ inputs.platforms }}
        INPUT_TICKS: ${{ inputs.ticks }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/.ci/action"
