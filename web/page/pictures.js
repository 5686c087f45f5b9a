// Prepares a picture for the engine. The browser decodes it, so that the page needs no decoder but
// PNG's, and makes a large photograph small enough to race on.

/** The most points that a maze in the page can have. */
const MAX_PIXELS = 2048 * 2048;
/** A larger picture is reduced to about this many pixels. */
const REDUCED_PIXELS = 1200 * 1200;
const DECODED_BY_THE_BROWSER = /(^image\/|\.)(png|jpe?g|gif|webp|bmp|avif|hei[cf])$/i;

/**
 * The file as the engine can read it, and a phrase that says so if it had to be reduced.
 * @param {File} file
 * @param {boolean} mayReduce which is false for the picture of a ROS map, whose pixels have a scale
 * @returns {Promise<{ file: File, change?: string }>}
 */
export async function prepared(file, mayReduce) {
  if (![file.type, file.name].some((text) => DECODED_BY_THE_BROWSER.test(text))) return { file };
  const isPng = (await file.slice(1, 4).text()) === "PNG";
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap && isPng) return { file };
  if (!bitmap) throw new Error(`${file.name}: this browser cannot read the picture; save it as PNG or JPEG.`);
  const pixels = bitmap.width * bitmap.height;
  const isReduced = mayReduce && pixels > MAX_PIXELS;
  if (isPng && !isReduced) return { file };

  const scale = isReduced ? Math.sqrt(REDUCED_PIXELS / pixels) : 1;
  const canvas = new OffscreenCanvas(Math.ceil(scale * bitmap.width), Math.ceil(scale * bitmap.height));
  const context = canvas.getContext("2d");
  if (!context) throw new Error(`${file.name}: the picture is too large for this browser; scale it down.`);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const png = new File([await canvas.convertToBlob()], file.name, { type: "image/png" });
  return { file: png, change: isReduced ? `reduced to ${canvas.width}×${canvas.height}` : undefined };
}
