import { serve } from "./parallel.ts";
import { builtCore } from "./releases.ts";
import { runSeeds } from "./run-seeds.ts";
import type { SeedRange } from "./seed-range.ts";

serve((range: SeedRange) => runSeeds(builtCore, range));
