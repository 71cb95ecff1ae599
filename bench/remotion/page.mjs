// Draws a benchmark's piece (flow_pieces.go) as a user of Remotion would: in HTML and CSS.
import { createElement as h } from "react";
import * as remotion from "remotion";

/**
 * @typedef {{property: string, at: number, seconds: number, from: number, to: number, easing: string}} Tween
 * @typedef {Record<string, string | number>} Properties
 * @typedef {{kind: string, properties: Properties, tweens?: Tween[], letters_at?: number, children?: Item[]}} Item
 * @typedef {{seconds: number, background: string, elements: Item[]}} Piece
 */

const fps = 30;
const { Easing } = remotion;
/** @type {Record<string, (part: number) => number>} */
const easings = { ease_in_out_cubic: Easing.inOut(Easing.cubic), ease_in_out_sine: Easing.inOut(Easing.sin) };

/** @param {number} seconds */
const springAfter = (seconds) => remotion.spring({ frame: seconds * fps, fps, config: { damping: 14 } });

/** @param {Tween} tween @param {number} time */
function valueOf({ at, seconds, from, to, easing }, time) {
  const part = easing in easings ? easings[easing](Math.min(Math.max((time - at) / seconds, 0), 1)) : springAfter(time - at);
  return from + (to - from) * part;
}

/** @param {string} text @param {number} seconds */
function letters(text, seconds) {
  return [...text].map((letter, key) => {
    const part = springAfter(seconds - key * 0.05);
    const style = { display: "inline-block", opacity: Math.min(part, 1), transform: `translateY(${60 * (1 - part)}px)` };
    return h("span", { key, style }, letter);
  });
}

/** @param {Item} item @param {number} time @param {number} key @returns {unknown} */
function draw(item, time, key) {
  const p = { ...item.properties, ...Object.fromEntries((item.tweens ?? []).map((tween) => [tween.property, valueOf(tween, time)])) };
  if (time < Number(p.start) || time >= Number(p.end)) return null;
  const transform = `translate(${p.x}px, ${p.y}px) rotate(${p.rotation ?? 0}deg) scale(${p.scale ?? 1})`;
  const placed = { position: "absolute", left: 0, top: 0, width: p.width, height: p.height, opacity: p.opacity, transform };
  if (item.kind === "path") {
    const strokeWidth = (Number(p.stroke_width) * 24) / Number(p.width);
    const pen = { stroke: p.stroke, strokeWidth, strokeLinecap: p.stroke_cap, strokeLinejoin: p.stroke_join };
    const path = h("path", { d: p.d, fill: p.fill, ...pen });
    return h("svg", { key, viewBox: p.view_box, style: placed }, path);
  }
  if (item.kind === "text") {
    const type = { fontSize: p.font_size, fontWeight: p.font_weight, color: p.fill, textAlign: p.text_align && "center" };
    const words = item.letters_at === undefined ? p.text : letters(String(p.text), time - item.letters_at);
    return h("div", { key, style: { ...placed, ...type, lineHeight: 1.2, whiteSpace: "pre" } }, words);
  }
  const style = {
    ...placed,
    background: p.fill,
    borderRadius: p.corner_radius,
    boxShadow: p.shadow_blur && `0 ${p.shadow_y}px ${p.shadow_blur}px ${p.shadow_colour}`,
    backdropFilter: p.background_blur && `blur(${p.background_blur}px)`,
  };
  return h("div", { key, style }, item.children?.map((child, i) => draw(child, time, i)));
}

/** @param {Piece} piece */
function Film({ background, elements }) {
  const time = remotion.useCurrentFrame() / fps;
  return h(remotion.AbsoluteFill, { style: { background, fontFamily: "Bench" } }, elements.map((item, i) => draw(item, time, i)));
}

/** @param {{props: Piece}} given */
const calculateMetadata = ({ props }) => ({ durationInFrames: props.seconds * fps });

const loading = remotion.delayRender();
new FontFace("Bench", `url(${remotion.staticFile("Inter.ttf")})`, { weight: "100 900" }).load().then((face) => {
  document.fonts.add(face);
  remotion.continueRender(loading);
});
remotion.registerRoot(() => h(remotion.Composition, { id: "piece", component: Film, fps, width: 1920, height: 1080, calculateMetadata }));
