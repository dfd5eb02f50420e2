import { defineConfig } from "tsdown";

export default defineConfig({ entry: { main: "src/main.ts" }, fixedExtension: false, dts: false });
