export * from "@onceward/core";
export * from "@onceward/store-sqlite";
