// Exports piece.json with Remotion's defaults, but for the encoder's settings, which are those of Flow's `web` preset.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { argv } from "node:process";
import { openBrowser, renderMedia, selectComposition } from "@remotion/renderer";

const [browserExecutable, outputLocation, tuning] = argv.slice(2);
const puppeteerInstance = await openBrowser("chrome", { browserExecutable });
const inputProps = JSON.parse(readFileSync("piece.json", "utf8"));
const shared = { serveUrl: resolve("site"), inputProps, browserExecutable, puppeteerInstance };

/** @param {{args: string[]}} command */
function tuned({ args }) {
  return args.flatMap((arg) => (arg === "libx264" ? [arg, ...tuning.split(" ")] : [arg]));
}

const composition = await selectComposition({ ...shared, id: "piece" });
await renderMedia({ ...shared, composition, outputLocation, codec: "h264", x264Preset: "veryfast", crf: 20, ffmpegOverride: tuned });
await puppeteerInstance.close({ silent: true });
