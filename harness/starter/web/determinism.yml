name: Determinism
on: [push, pull_request]
jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: npm ci && npx tsc
      # Put in the owner and the commit of the isostep repository that you use.
      - uses: OWNER/isostep@COMMIT
        with:
          room: build/game.js
          platforms: node,firefox
