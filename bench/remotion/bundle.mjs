// Bundles page.mjs into the folder that render.mjs serves.
import { resolve } from "node:path";
import { bundle } from "@remotion/bundler";

await bundle({ entryPoint: resolve("page.mjs"), outDir: resolve("site"), enableCaching: false });
