import type { Database } from "./driver.ts";

/** Gives a function that runs its work in one write transaction. */
export function transactionsOn(database: Database): <T>(work: () => T) => T {
  // A deferred transaction could read, lose a race, and then be unable to write.
  const begin = database.prepare("BEGIN IMMEDIATE");
  const commit = database.prepare("COMMIT");

  return (work) => {
    begin.run();
    try {
      const result = work();
      commit.run();
      return result;
    } catch (error) {
      try {
        database.exec("ROLLBACK");
      } catch {
        // After a full disk or an I/O error, SQLite has rolled back by itself.
      }
      throw error;
    }
  };
}
