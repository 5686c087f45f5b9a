// Tells apart what a mouse or fingers do on a board: pointing, a tap, a stroke, a pan and a pinch.
//
// A mouse begins its stroke as its button goes down. A finger does nothing until it has lifted or
// moved, since it may yet turn out to be a scroll or one half of a pinch.

/** @import { Zoom } from "views/zoom.js" */

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent) => boolean} draws whether a drag with this pointer is a stroke
 * @property {(event: PointerEvent | null) => void} point the pointer is there, or has left
 * @property {(event: PointerEvent) => void} tap
 * @property {(event: PointerEvent) => void} begin a stroke begins where the event was
 * @property {() => void} end
 * @property {() => void} cancel the stroke was not meant
 */

/** A pointer that moves less than this many pixels is tapping. */
const SLOP = 8;
/** The wheel doubles the zoom for each so many pixels. */
const WHEEL_PIXELS = 250;

/**
 * @param {HTMLElement} surface
 * @param {Zoom | null} zoom
 * @param {Gestures} gestures
 */
export function followGestures(surface, zoom, gestures) {
  /** @type {Map<number, PointerEvent>} the last event of each pointer that is down */
  const down = new Map();
  /** @type {PointerEvent | null} */
  let first = null;
  /** @type {"undecided" | "stroke" | "pan"} */
  let kind = "undecided";

  /** @returns {[number, number]} */
  const shares = (/** @type {{ clientX: number, clientY: number }} */ { clientX, clientY }) => {
    const box = surface.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  };

  /** Pans by the movement of the pointers' middle, and zooms by the change in their distance. */
  const panAndPinch = (/** @type {PointerEvent} */ before, /** @type {PointerEvent} */ now) => {
    const [[fromX, fromY], [x, y]] = [before, now].map(shares);
    const other = [...down.values()].find(({ pointerId }) => pointerId !== now.pointerId);
    zoom?.pan((x - fromX) / down.size, (y - fromY) / down.size);
    if (!other) return;
    const [otherX, otherY] = shares(other);
    zoom?.scale(distance(now, other) / Math.max(1, distance(before, other)), [(x + otherX) / 2, (y + otherY) / 2]);
  };

  surface.onpointerdown = (event) => {
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, event);
    if (event.pointerType === "mouse") surface.setPointerCapture(event.pointerId);
    if (down.size > 1) {
      if (kind === "stroke") gestures.cancel();
      kind = "pan";
      return;
    }
    first = event;
    kind = event.button === 1 ? "pan" : event.pointerType !== "touch" && gestures.draws(event) ? "stroke" : "undecided";
    if (kind === "stroke") gestures.begin(event);
  };

  surface.onpointermove = (event) => {
    const before = down.get(event.pointerId);
    if (!before || !first) return event.pointerType === "touch" ? undefined : gestures.point(event);
    down.set(event.pointerId, event);
    if (kind === "undecided" && distance(event, first) > SLOP) {
      kind = gestures.draws(event) ? "stroke" : "pan";
      if (kind === "stroke") gestures.begin(first);
    }
    if (kind === "stroke") gestures.point(event);
    else if (kind === "pan") panAndPinch(before, event);
  };

  surface.onpointerup = surface.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    if (kind === "stroke") gestures.end();
    else if (kind === "undecided" && event.type === "pointerup" && event.button === 0) gestures.tap(event);
    kind = down.size > 0 ? "pan" : "undecided";
  };

  // Lifting a finger also fires this event, but the point that it tapped should stay selected.
  surface.onpointerleave = (event) => event.pointerType !== "touch" && gestures.point(null);
  if (!zoom) return;

  // Without this, the browser would take two fingers for its own scrolling.
  const keepPinch = (/** @type {TouchEvent} */ event) => event.targetTouches.length > 1 && event.cancelable && event.preventDefault();
  surface.addEventListener("touchstart", keepPinch, { passive: false });
  surface.addEventListener("touchmove", keepPinch, { passive: false });
  // A pinch on a touchpad arrives as the wheel with Ctrl.
  const wheel = (/** @type {WheelEvent} */ event) => {
    const isZooming = event.ctrlKey || event.metaKey;
    if (isZooming) zoom.scale(2 ** (-event.deltaY / WHEEL_PIXELS), shares(event));
    else if (zoom.factor > 1) zoom.pan(-event.deltaX / surface.clientWidth, -event.deltaY / surface.clientHeight);
    if (isZooming || zoom.factor > 1) event.preventDefault();
  };
  surface.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
