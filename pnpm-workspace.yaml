packages:
  - packages/*
  - examples/*
  - tools/*

onlyBuiltDependencies:
  - better-sqlite3

ignoredBuiltDependencies:
  - esbuild
