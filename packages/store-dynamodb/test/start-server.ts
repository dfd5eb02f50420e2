import { available, startDynamo } from "@onceward-dev/services";

// One server for all test files, because Java is slow to start.
export default async function startServer({ provide }) {
  if (!(await available("dynamodb-service"))) return;
  const { stop, ...dynamo } = await startDynamo();
  provide("dynamo", dynamo);
  return stop;
}
