import ts from "typescript";
import { visit } from "unist-util-visit";
import type { Page } from "./pages.ts";
import { READER_OPTIONS } from "./type-check.ts";

/** The names that start no code span of the page. `callTool(trajectory)` names `callTool`, and not `call`. */
export function unnamed(page: Page, names: string[]): string[] {
  const named = new Set<string | undefined>();
  visit(page.tree, "inlineCode", ({ value }) => void named.add(/[\w-]+/.exec(value)?.[0]));
  return names.filter((name) => !named.has(name));
}

/** Reads a module's exported types: the strings of a union, or the property names of an object type. */
export function membersIn(path: string): (typeName: string) => string[] {
  const program = ts.createProgram([path], READER_OPTIONS);
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path);
  const module = file && checker.getSymbolAtLocation(file);
  return (typeName) => {
    const symbol = module && checker.tryGetMemberInModuleExports(typeName, module);
    if (!symbol) throw new Error(`${path} exports no ${typeName}. Build the packages, or mend the name.`);
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (type.isUnion()) return type.types.flatMap((member) => (member.isStringLiteral() ? member.value : []));
    return type.getProperties().map(({ name }) => name);
  };
}
