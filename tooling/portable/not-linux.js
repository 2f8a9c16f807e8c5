// Tells our packages that they run on another Unix, so that they take the paths that macOS and Windows take: no /proc,
// no inotify and no synchronous reads. Node and the libraries still see Linux, and so find their own binaries.
const real = process.platform;
const OUR_CODE = /\/packages\/server-[^/]+\/(src|dist|test)\//;
/** The library for extended attributes is shipped inside dist/. */
const LIBRARY = /\/(node_modules|dist\/xattr)\//;

Object.defineProperty(process, "platform", {
  get() {
    const caller = new Error().stack?.split("\n")[2] ?? "";
    return OUR_CODE.test(caller) && !LIBRARY.test(caller) ? "freebsd" : real;
  },
});
