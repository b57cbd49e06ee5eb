name: Smoke

# Checks on real GitHub what the tests can only assume. Run it in a disposable copy: see docs/hosts.md.
on:
  workflow_dispatch:
    inputs:
      disposable:
        description: This repository's owner/name, to confirm that it may be written to freely
        required: true
      hidden-blocker:
        description: The number of an issue here that is blocked by one in another, private repository
      transferred:
        description: The number that an issue had here before it was transferred to a public repository
      probes:
        description: Add workflows to the default branch for a while. Needs the secret SMOKE_TOKEN
        type: boolean
        default: false
      rate-limits:
        description: Write as fast as possible, to find the secondary rate limit
        type: boolean
        default: false
      large-matrices:
        description: Run two matrices of 130 jobs, which bills 260 minutes
        type: boolean
        default: false

permissions: {}

concurrency:
  group: smoke

jobs:
  confirm:
    name: Confirm
    runs-on: ubuntu-latest
    timeout-minutes: 2
    steps:
      - name: Refuse a repository that was not named as disposable
        if: inputs.disposable != github.repository
        run: |
          echo "::error::Give \"disposable\" the value $GITHUB_REPOSITORY, if this is a copy that you can throw away."
          exit 1

  first-matrix:
    name: First matrix
    needs: confirm
    if: inputs.large-matrices
    runs-on: ubuntu-latest
    timeout-minutes: 2
    strategy:
      matrix:
        row: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
        column: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    steps:
      - run: 'true'

  second-matrix:
    name: Second matrix
    needs: first-matrix
    runs-on: ubuntu-latest
    timeout-minutes: 2
    strategy:
      matrix:
        row: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
        column: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    steps:
      - run: 'true'

  smoke:
    name: Smoke
    needs: [confirm, second-matrix]
    if: ${{ !cancelled() && needs.confirm.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: write # dispatch probes, read and delete artifacts and caches
      checks: read # a pull request's checks
      contents: write # branches and custom refs
      issues: write # issues and labels
      pull-requests: write # a pull request and its review thread
      statuses: read # a pull request's checks
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 26
          package-manager-cache: false
      - name: Install
        run: npm ci
      - name: File an issue whose blockers are done
        id: prepare
        uses: ./scripts/smoke
        with:
          phase: prepare
      - name: Unblock it
        id: unblock
        continue-on-error: true
        uses: ./actions/resolve-blocked
      - name: Check
        uses: ./scripts/smoke
        with:
          phase: check
          dependent: ${{ steps.prepare.outputs.dependent }}
          unblocked-any: ${{ steps.unblock.outcome == 'success' && steps.unblock.outputs.count > 0 }}
          hidden-blocker: ${{ inputs.hidden-blocker }}
          transferred: ${{ inputs.transferred }}
          probes: ${{ inputs.probes }}
          rate-limits: ${{ inputs.rate-limits }}
          matrices: ${{ inputs.large-matrices && needs.second-matrix.result || '' }}
          personal-token: ${{ secrets.SMOKE_TOKEN }} # zizmor: ignore[secrets-outside-env]
      - name: Clean up
        if: always() && steps.prepare.outcome != 'skipped'
        uses: ./scripts/smoke
        with:
          phase: clean-up
          probes: ${{ inputs.probes }}
          personal-token: ${{ secrets.SMOKE_TOKEN }} # zizmor: ignore[secrets-outside-env]
