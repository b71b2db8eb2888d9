name: Set up
description: Installs git and micromamba in a Debian container. The project's scripts install the rest.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends bzip2 ca-certificates curl git jq zstd
        git config --global --add safe.directory "$GITHUB_WORKSPACE"
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
        micromamba-binary-path: /usr/local/bin/micromamba
