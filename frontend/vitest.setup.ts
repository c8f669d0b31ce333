import { configureGlobal } from "fast-check";

// A fixed seed gives every run the same cases, so a property test fails only when the code changes.
configureGlobal({ seed: 1, numRuns: 200 });
