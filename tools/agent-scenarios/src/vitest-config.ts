export default {
  test: {
    testTimeout: 180_000,
    // One process loads the framework for all of a package's files.
    isolate: false,
    fileParallelism: false,
    env: { OPENAI_AGENTS_DISABLE_TRACING: "1", LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" },
  },
};
