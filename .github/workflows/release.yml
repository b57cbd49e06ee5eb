name: Release

# Releases the version in package.json from the commit that it is dispatched on.
on: workflow_dispatch

permissions: {}

jobs:
  release:
    name: Release
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # the release and its tags
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 26
          package-manager-cache: false
      - name: Check that what is committed is what the source builds
        run: |
          npm ci --ignore-scripts
          npm run generate -- --check
          npm run bundle -- --check
      - name: Publish the release and move its major tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(node --print "require('./package.json').version")
          awk -v version="$version" '/^## /{ found = ($2 == version); next } found' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          [ -s "$RUNNER_TEMP/notes.md" ] || { echo "CHANGELOG.md has no section for $version."; exit 1; }
          gh release create "v$version" "$(npm pack --silent)" --target "$GITHUB_SHA" --notes-file "$RUNNER_TEMP/notes.md"
          refs="repos/$GITHUB_REPOSITORY/git/refs"
          gh api --method PATCH "$refs/tags/v${version%%.*}" --field sha="$GITHUB_SHA" --field force=true ||
            gh api "$refs" --field ref="refs/tags/v${version%%.*}" --field sha="$GITHUB_SHA"
