import { defineConfig } from "tsdown";

export default defineConfig({
  entry: { main: "src/main.ts", "demo-agent": "src/demo/agent-program.ts" },
  fixedExtension: false,
  dts: false,
});
