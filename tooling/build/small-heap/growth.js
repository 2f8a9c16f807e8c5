// On a machine with much memory, V8 lets garbage pile up. A stream of large results grows the young generation to
// 128 MB, twice what the rest of a server holds, and the old generation to four times its live size. Command-line
// flags are the usual cure, but the host writes our command line.
const v8 = process.getBuiltinModule("node:v8");
const setGrowth = (factor) => v8.setFlagsFromString(`--semi-space-growth-factor=${factor}`);
/** At 0, V8 chooses. */
const setOldGrowth = (percent) => v8.setFlagsFromString(`--heap-growing-percent=${percent}`);

setGrowth(1);
setOldGrowth(50);

/** Lets the heap grow as V8 chooses again, but the young generation only until it has `bytes`. */
export function growTo(bytes) {
  setOldGrowth(0);
  setGrowth(2);
  const timer = setInterval(() => {
    const young = v8.getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    if (young && young.space_size < bytes) return;
    setGrowth(1);
    clearInterval(timer);
  }, 100).unref();
}
