import { Command } from "commander";

export function demoCommand(): Command {
  return new Command("demo")
    .description("crash an agent in the middle of a refund, with and without Onceward; needs no set-up")
    .option("--console", "then open the console on the demo's store, until Ctrl+C")
    .action(async (options: { console?: boolean }) => {
      const { runDemo } = await import("../demo/run-demo.ts");
      process.exitCode = await runDemo(options);
    });
}
