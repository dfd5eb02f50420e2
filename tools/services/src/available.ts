import { givenService, SERVICES, type ServiceName } from "./address.ts";
import { type ProgramName, program } from "./programs.ts";

const isService = (name: string): name is ServiceName => name in SERVICES;

/**
 * Whether everything named can be supplied, installing it if need be. When something is missing, it rejects under
 * CI=true, and elsewhere prints how to get it and answers false. Await it at the top of a test file.
 */
export async function available(...names: (ServiceName | ProgramName)[]): Promise<boolean> {
  for (const name of names) {
    if (isService(name) && givenService(name)) continue;
    try {
      await program(isService(name) ? SERVICES[name].program : name);
    } catch (error) {
      if (process.env.CI === "true") throw error;
      const alternative = isService(name) ? ` Or set ${SERVICES[name].variable}.` : "";
      // Not `console`, whose output a test runner may drop along with the skipped file.
      process.stderr.write(`Skipping tests: ${(error as Error).message}${alternative}\n`);
      return false;
    }
  }
  return true;
}
