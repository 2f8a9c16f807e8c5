import { createRequire } from "node:module";
import type * as Photon from "@silvia-odwyer/photon-node";

// Not an import, which a bundler would follow: the library has to stay beside its WebAssembly file.
const photon = createRequire(import.meta.url)("@silvia-odwyer/photon-node") as typeof Photon;

export interface Size {
  width: number;
  height: number;
}

export interface RedrawRequest {
  data: Uint8Array;
  /** Whether models accept the format, so that the image may be sent unchanged. */
  accepted: boolean;
  isPhoto: boolean;
  /** The EXIF orientation, from 1 to 8. */
  orientation: number;
  maxSide: number;
  maxBytes: number;
}

export interface RedrawResult {
  original: Size;
  /** Absent if the original can be sent. */
  redrawn?: Size & { data: Uint8Array; mimeType: string };
}

/**
 * Decodes an image, and encodes it again if it is too large or in a format that models do not take.
 * It throws if the image is damaged.
 */
export function redraw(job: RedrawRequest): RedrawResult {
  const image = photon.PhotonImage.new_from_byteslice(job.data);
  const original = { width: image.get_width(), height: image.get_height() };
  const longest = Math.max(original.width, original.height);
  if (job.accepted && longest <= job.maxSide && job.data.length <= job.maxBytes) return { original };

  for (let scale = Math.min(1, job.maxSide / longest); ; scale *= 0.75) {
    const scaled = (side: number) => Math.max(1, Math.round(side * scale));
    const small =
      scale === 1
        ? image
        : photon.resize(
            image,
            scaled(original.width),
            scaled(original.height),
            photon.SamplingFilter.Triangle,
          );
    // PNG keeps text sharp and keeps transparency, so it is tried first for anything but a photo.
    const png = job.isPhoto ? undefined : small.get_bytes();
    const usePng = png !== undefined && png.length <= job.maxBytes;
    const shown = usePng ? small : uprightOnWhite(small, job.orientation);
    const data = usePng ? png : shown.get_bytes_jpeg(85);
    if (data.length > job.maxBytes) continue;
    const mimeType = usePng ? "image/png" : "image/jpeg";
    return { original, redrawn: { data, mimeType, width: shown.get_width(), height: shown.get_height() } };
  }
}

/**
 * Rotates the pixels upright and puts them on white, because encoding drops the EXIF orientation and JPEG has
 * no transparency.
 */
function uprightOnWhite(source: Photon.PhotonImage, orientation: number): Photon.PhotonImage {
  const [width, height, from] = [source.get_width(), source.get_height(), source.get_raw_pixels()];
  const swap = orientation > 4;
  const flipX = [2, 3, 7, 8].includes(orientation);
  const flipY = [3, 4, 6, 7].includes(orientation);
  const to = new Uint8Array(from.length).fill(255);
  for (let at = 0; at < width * height; at++) {
    const x = flipX ? width - 1 - (at % width) : at % width;
    const y = flipY ? height - 1 - Math.floor(at / width) : Math.floor(at / width);
    const target = swap ? x * height + y : y * width + x;
    const opacity = (from[at * 4 + 3] as number) / 255;
    for (let colour = 0; colour < 3; colour++) {
      to[target * 4 + colour] = 255 - (255 - (from[at * 4 + colour] as number)) * opacity;
    }
  }
  return new photon.PhotonImage(to, swap ? height : width, swap ? width : height);
}
