const setOf = (list: string) => new Set(list.split(" "));

/** Never text, and often large. A search counts these files by their names, and does not open them. */
export const BINARY = setOf(
  "7z a avi avif bmp bz2 class dll dmg dylib exe flac gguf gif gz heic ico iso jar jpeg jpg m4a mkv mov mp3 mp4 o ogg otf pack parquet png psd pyc qcow2 rar rlib safetensors so tar tgz tif tiff ttf vmdk wasm wav webm webp woff woff2 xz zst",
);

/** Source code, which is not worth a second look to see whether it is binary. */
export const SOURCE = setOf(
  "c cc cjs cpp cs css go h hpp html java js json jsx kt map md mjs php py rb rs scss sh svg swift toml ts tsx vue yaml yml",
);

/** In lower case. */
export const extensionOf = (path: string) =>
  path.includes(".") ? path.slice(path.lastIndexOf(".") + 1).toLowerCase() : "";
