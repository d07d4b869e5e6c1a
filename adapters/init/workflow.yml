name: hitproof

on: [push, pull_request]

permissions:
  contents: read

jobs:
  hitproof:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Install hitproof
        # Set the repository variable HITPROOF_GIT_URL to where you got hitproof from.
        run: cargo install --locked --git "${URL:?set the variable HITPROOF_GIT_URL}" hitproof
        env:
          URL: ${{ vars.HITPROOF_GIT_URL }}
      #: steps
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: hitproof
          path: hitproof.html
