import { createInterface } from "node:readline";

/** Only a typed "yes" confirms. The end of input and Ctrl+C decline. */
export function confirm(question: string, verb = "sign"): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once("close", () => resolve(false));
    terminal.question(`${question} Type yes to ${verb}: `, (answer) => {
      resolve(answer.trim().toLowerCase() === "yes");
      terminal.close();
    });
  });
}
