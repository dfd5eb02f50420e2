import { reportFailure } from "./exit-code.ts";
import { program } from "./program.ts";

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? undefined : reportFailure(error)),
);

try {
  await program().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
