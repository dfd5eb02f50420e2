// Runs one job in this process, which the job may kill: worker.ts DRIVER-URL JOB-JSON
import { runJob } from "./job.ts";

const [driver, job] = process.argv.slice(2);
console.log(JSON.stringify(await runJob(await import(driver), JSON.parse(job))));
