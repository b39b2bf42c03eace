// Times verifyBundle in process, and prints the median in seconds. Usage: verify.mjs RUNS BUNDLE OWNER_KEY

import { requireAccepted, verifyBundle } from "../../bindings-node/dist/index.mjs";

// V8 compiles a function properly only after some thousands of calls.
const WARM_UP = 3000;

const [runs, bundle, owner] = process.argv.slice(2);
const times = Array.from({ length: WARM_UP + Number(runs) }, () => {
  const started = performance.now();
  requireAccepted(verifyBundle(bundle, { owners: [owner] }));
  return performance.now() - started;
}).slice(WARM_UP);
console.log(times.toSorted((a, b) => a - b)[times.length >> 1] / 1000);
