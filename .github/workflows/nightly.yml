name: Nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: nightly
defaults:
  run:
    shell: bash
jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: ci/install-compilers.sh
      - run: ci/nightly.sh --steps regressions,defects,oss-fuzz
      - run: ci/coverage.sh

  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        target:
          [onnx-cse, onnx-topk-folding, hlo-norm-fusion, mir-operand-folding, tosa-index-hardening,
           ort, xla, llc, mlir-opt]
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: ci/install-compilers.sh
      - uses: actions/cache/restore@v4
        with:
          path: rwfuzz-nightly/latest
          key: campaign-${{ github.run_id }}
          restore-keys: campaign-
      # New findings fail the last job, once the duplicates are gone.
      - run: ci/nightly.sh --steps fuzz --time 30m --seed "$SEED" "$TARGET" || (($? == 1))
        env:
          SEED: ${{ github.run_id }}${{ matrix.shard }}
          TARGET: ${{ matrix.target }}
      # An artifact would lose the scripts' permissions.
      - run: tar -czf shard.tar.gz -C rwfuzz-nightly/latest .
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.target }}-${{ matrix.shard }}
          path: shard.tar.gz
          retention-days: 1

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: ci/install-compilers.sh && ci/build.sh
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - id: merge
        run: |
          for shard in shards/*; do tar -xzf "$shard/shard.tar.gz" -C "$shard"; done
          status=0
          build/bin/rwfuzz merge shards/* --out rwfuzz-nightly/latest || status=$?
          echo "status=$status" >>"$GITHUB_OUTPUT"
          ((status < 2))
      - uses: actions/cache/save@v4
        with:
          path: rwfuzz-nightly/latest
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: |
            rwfuzz-nightly/latest
            !rwfuzz-nightly/latest/corpus
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: rwfuzz-nightly/latest/report.sarif
          category: rwfuzz-nightly
      - if: steps.merge.outputs.status != '0'
        run: echo "There are new findings. See report.html in the artifact." && exit 1
