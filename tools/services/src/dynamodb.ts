import { dirname, join } from "node:path";
import { givenService } from "./address.ts";
import { program } from "./programs.ts";
import { httpStatus, httpUrl, type Service, spawnServer } from "./server.ts";

/** A running DynamoDB Local. */
export interface DynamoService extends Service {
  /** For `new DynamoDBClient(...)`. With it the SDK looks nowhere for credentials or a region. Plain JSON. */
  clientConfig: {
    endpoint: string;
    region: string;
    defaultsMode: "standard";
    credentials: { accessKeyId: string; secretAccessKey: string };
  };
}

/** The DynamoDB Local that the environment names, else a new one in memory. */
export async function startDynamo(): Promise<DynamoService> {
  const { url, host, port, stop } = givenService("dynamodb-service") ?? (await spawnDynamo());
  const credentials = { accessKeyId: "local", secretAccessKey: "local" };
  const clientConfig = { endpoint: url, region: "us-east-1", defaultsMode: "standard" as const, credentials };
  return { url, host, port, stop, clientConfig };
}

async function spawnDynamo(): Promise<Service> {
  const jar = await program("dynamodb-local");
  const java = [`-Djava.library.path=${join(dirname(jar), "DynamoDBLocal_lib")}`, "-jar", jar];
  return spawnServer({
    command: "java",
    args: (port) => [...java, "-inMemory", "-sharedDb", "-disableTelemetry", "-port", String(port)],
    url: httpUrl,
    // It refuses a request that is not signed.
    isReady: async (port) => (await httpStatus(httpUrl(port))) === 400,
  });
}
