import { readFile } from "node:fs/promises";
import { build, defineConfig } from "tsdown";

const PAGE_FILES = "virtual:page-files";
const STYLES = ["base", "page", "lists", "dialog", "timeline"];

/** The page is built into the handler as text, because a host's bundler would leave files beside it behind. */
async function pageFiles() {
  const read = (name: string) => readFile(`src/page/${name}`, "utf8");
  const [bundle] = await build({
    config: false,
    entry: "src/page/main.tsx",
    tsconfig: "src/page/tsconfig.json",
    platform: "browser",
    target: "es2023",
    minify: true,
    dts: false,
    write: false,
    clean: false,
    logLevel: "warn",
    // THIRD-PARTY-NOTICES has their licences.
    deps: { onlyBundle: ["preact", "lossless-json"] },
  });
  return {
    html: await read("index.html"),
    script: bundle?.chunks.find((chunk) => chunk.type === "chunk")?.code,
    style: (await Promise.all(STYLES.map((name) => read(`styles/${name}.css`)))).join("\n"),
    icon: await read("icon.svg"),
  };
}

export default defineConfig({
  entry: ["src/index.ts"],
  fixedExtension: false,
  dts: true,
  deps: { onlyBundle: ["lossless-json"] },
  plugins: [
    {
      name: "page-files",
      resolveId: (id) => (id === PAGE_FILES ? id : null),
      load: async (id) => (id === PAGE_FILES ? `export default ${JSON.stringify(await pageFiles())}` : null),
    },
  ],
});
