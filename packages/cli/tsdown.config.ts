import { defineConfig } from "tsdown";

export default defineConfig([
  {
    entry: { main: "src/main.ts", "demo-agent": "src/demo/agent-program.ts" },
    fixedExtension: false,
    dts: false,
  },
  {
    entry: { page: "src/console/page/main.ts" },
    outDir: "dist/console",
    platform: "browser",
    target: "es2023",
    dts: false,
    copy: "src/console/page/static/*",
  },
]);
