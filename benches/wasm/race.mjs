// Times the exports of lib.rs in turn, and prints a row of a table for each type.
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const backend = exports.uses_relaxed_simd() ? "relaxed-simd" : "simd128";

function nanoseconds(fill) {
    const start = performance.now();
    const count = fill(50);
    return ((performance.now() - start) * 1e6) / count;
}

for (const type of ["f32", "f64"]) {
    let [ours, theirs] = [Infinity, Infinity];
    for (const start = performance.now(); performance.now() - start < 2000; ) {
        ours = Math.min(ours, nanoseconds(exports[`gaussfill_${type}`]));
        theirs = Math.min(theirs, nanoseconds(exports[`ziggurat_${type}`]));
    }
    const [first, second, ratio] = [ours, theirs, theirs / ours].map((x) => x.toPrecision(3));
    console.log(`| \`${type}\` ${backend} | ${first} | ${second} (${ratio}×) |`);
}
