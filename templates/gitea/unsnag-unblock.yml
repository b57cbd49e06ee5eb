# For Gitea and Forgejo. The runner must know `node24` actions; the image needs Node 24 or newer.
name: unsnag unblock

on:
  # A merge that closes an issue arrives here too. Gitea before 1.26 ignores `concurrency`, so a
  # `pull_request` trigger would start a second run beside it.
  issues:
    types: [closed, reopened]
  schedule:
    - cron: "7,22,37,52 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  unblock:
    name: Unblock
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: unsnag-unblock
    permissions:
      contents: read # the config file
      issues: write # labels and comments
      pull-requests: read # pull requests as blockers
    steps:
      # The root action needs no other action, so nothing is fetched from github.com for it.
      - name: Unblock
        uses: unsnag@local
        with:
          command: ${{ github.event_name == 'issues' && 'forward-unblock' || 'resolve-blocked' }}
