import ts from "typescript";

/** Assignability overlooks an optional member that was dropped, though a program that names it no longer compiles. */
export function lostMembers(checker: ts.TypeChecker, released: ts.SourceFile, today: ts.SourceFile): string[] {
  const seen = new Set<ts.Type>();
  const isOurs = (symbol: ts.Symbol) => symbol.declarations?.some((node) => node.getSourceFile() === released);
  const variantsOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);

  function within(path: string, then: ts.Type, candidates: ts.Type[]): string[] {
    const now = candidates.flatMap(variantsOf);
    if (then.isUnion()) return then.types.flatMap((variant) => within(path, variant, now));
    if (seen.has(then)) return [];
    seen.add(then);
    const members = then.getProperties().filter(isOurs);
    const inMembers = members.flatMap((member) => {
      const kept = now.flatMap((type) => type.getProperty(member.name) ?? []);
      return follow(`${path}.${member.name}`, member, kept);
    });
    const signatures = now.flatMap((type) => type.getCallSignatures());
    const inCalls = then.getCallSignatures().flatMap((signature) => [
      ...signature.parameters.flatMap((parameter, index) => {
        const kept = signatures.flatMap(({ parameters }) => parameters[index] ?? []);
        return follow(`${path}(${parameter.name})`, parameter, kept);
      }),
      ...within(
        `${path}()`,
        signature.getReturnType(),
        signatures.map((each) => each.getReturnType()),
      ),
    ]);
    const [item] = checker.isArrayType(then) || then.symbol?.name === "Promise" ? argumentsOf(then) : [];
    return [...inMembers, ...inCalls, ...(item ? within(path, item, now.flatMap(argumentsOf)) : [])];
  }

  const argumentsOf = (type: ts.Type) => [...((type as ts.TypeReference).typeArguments ?? [])];
  const follow = (path: string, then: ts.Symbol, now: ts.Symbol[]) =>
    now.length === 0 ? [path] : within(path, typeOf(then), now.map(typeOf));

  function typeOf(symbol: ts.Symbol): ts.Type {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const isType = target.flags & ts.SymbolFlags.Type;
    return isType ? checker.getDeclaredTypeOfSymbol(target) : checker.getTypeOfSymbol(target);
  }

  const exportsOf = (file: ts.SourceFile) => checker.getExportsOfModule(checker.getSymbolAtLocation(file) as ts.Symbol);
  return exportsOf(released).flatMap((symbol) => {
    const kept = exportsOf(today).filter(({ name }) => name === symbol.name);
    return follow(symbol.name, symbol, kept);
  });
}
