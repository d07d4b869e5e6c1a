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
        # Where you got hitproof from, and its commit or tag: another version asks other cases.
        # They are written here because a pull request from a fork gets no repository variables.
        env:
          #: source
        run: |
          cargo install --locked --git "${HITPROOF_GIT_URL:?fill it in, in this workflow}" \
            --rev "${HITPROOF_GIT_REV:?fill it in, in this workflow}" hitproof
      #: steps
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: hitproof
          path: hitproof.html
