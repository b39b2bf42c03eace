// Times verifyBundle in process, and prints the median in seconds. Usage: verify.mjs RUNS BUNDLE OWNER_KEY

import { requireAccepted, verifyBundle } from "../bindings-node/dist/index.mjs";

const [runs, bundle, owner] = process.argv.slice(2);
const times = Array.from({ length: Number(runs) }, () => {
  const started = performance.now();
  requireAccepted(verifyBundle(bundle, { owners: [owner] }));
  return performance.now() - started;
});
console.log(times.toSorted((a, b) => a - b)[times.length >> 1] / 1000);
