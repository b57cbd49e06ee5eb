# For Gitea and Forgejo. The runner must know `node24` actions; the image needs Node 24 or newer, and git.
name: unsnag reap

on:
  schedule:
    - cron: "43 * * * *"
  workflow_dispatch:
    inputs:
      reset:
        description: Allow new runs again after three in a row died
        type: boolean
        default: false

permissions: {}

jobs:
  reap:
    name: Reap
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: unsnag-reap
    permissions:
      contents: write # journals and merged branches
      issues: write # claims
      pull-requests: write # a pull request that a crash left unopened
    steps:
      - name: Reap
        uses: unsnag@local
        with:
          command: reap
          reset: ${{ github.event.inputs.reset }}
