import fc from "fast-check";

// The same cases on every run. A failure prints its seed, and SEED=n tries others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1066) });
