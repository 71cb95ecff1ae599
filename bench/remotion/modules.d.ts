// Lint checks the scripts without installing the peer, so its modules have no types.
declare module "@remotion/bundler";
declare module "@remotion/renderer";
declare module "node:fs";
declare module "node:path";
declare module "node:process";
declare module "react";
declare module "remotion";
