#!/usr/bin/env node
if (Number.parseInt(process.versions.node) < 24) {
  console.error(`unsnag needs Node 26, or 24 for its actions. This is Node ${process.versions.node}.`);
  process.exit(2);
}
await (await import('./index.js')).cli(process.argv.slice(2));
