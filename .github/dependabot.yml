version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
    groups:
      minor:
        update-types: [minor, patch]
    ignore:
      # Its major is that of the Node in package.json.
      - { dependency-name: '@types/node', update-types: ['version-update:semver-major'] }
      # Its 1.x is an unrelated package.
      - { dependency-name: emulate, update-types: ['version-update:semver-major'] }
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
