// What `import "onceward"` gives after an install from git. scripts/prepare.mjs puts the packages in ./node_modules.
export * from "@onceward/core";
export * from "@onceward/store-sqlite";
