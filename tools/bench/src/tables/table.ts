/** A table whose rows can be measured one by one. With `profiles`, a row may leave CPU profiles in that folder. */
export interface Table {
  header: string[];
  rows: Record<string, (profiles?: string) => Promise<string[]>>;
}
