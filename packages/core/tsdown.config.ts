import { defineConfig } from "tsdown";

export default defineConfig({
  entry: ["src/index.ts", "src/adapter.ts", "src/audit.ts"],
  fixedExtension: false,
  dts: true,
  // Inlined, so that the published package has no dependency. THIRD-PARTY-NOTICES has its licence.
  deps: { onlyBundle: ["canonicalize"] },
});
