import { available, startPostgres } from "@onceward-dev/services";

// One server for the tests that do not break it. Each takes a schema of its own.
export default async function startServer({ provide }) {
  if (!(await available("postgres-service"))) return;
  const { url, host, port, stop } = await startPostgres();
  provide("postgres", { url, host, port });
  return stop;
}
