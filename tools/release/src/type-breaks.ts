import { join } from "node:path";
import ts from "typescript";
import { lostMembers } from "./lost-members.ts";
import { ROOT } from "./workspace.ts";

/** One entry point, then and now. */
export interface Comparison {
  name: string;
  /** Where its imports resolve. */
  packagePath: string;
  /** The text of the release's API report. */
  released: string;
  /** The path of today's declarations. */
  types: string;
  /** Unions that may gain members, and lose none: a type's name, or `Interface.member`. */
  mayGrow?: string[];
}

const SAMPLE = "{ at: Date; cents: number; notes?: string[] }";
const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2023,
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  types: ["node"],
  typeRoots: [join(ROOT, "node_modules/@types")],
};

/**
 * What would stop a program that was written against a release from compiling today, as the type checker sees it.
 * Each function, class and constant must be usable as its old type, and each old value of a type must be one still.
 */
export function typeBreaks(comparisons: Comparison[]): string[] {
  const files = new Map<string, string>();
  const planned = comparisons.map((comparison, index) => {
    const path = (name: string) => join(comparison.packagePath, `comparison-${index}-${name}`);
    const [released, widened, claims] = [path("released.d.ts"), path("widened.d.ts"), path("claims.ts")];
    const source = ts.createSourceFile(released, comparison.released, ts.ScriptTarget.Latest, true);
    const lines = claimsAbout(source);
    const imports = { released, widened, today: comparison.types };
    const header = Object.entries(imports).map(([name, file]) => `import type * as ${name} from ${specifier(file)};`);
    // Without `export {}`, a declaration file exports all that it declares.
    files.set(released, `${comparison.released}\nexport {};`);
    files.set(widened, `${widen(source, comparison)}\nexport {};`);
    files.set(claims, [...lines.map(({ code }) => code), ...header].join("\n"));
    return { ...comparison, released, claims, lines };
  });

  const program = programWith(files);
  const checker = program.getTypeChecker();
  const sourceOf = (path: string) => program.getSourceFile(path) as ts.SourceFile;
  return planned.flatMap(({ name, released, types, claims, lines }) => {
    const refuted = program.getSemanticDiagnostics(sourceOf(claims)).map(({ start = 0, messageText }) => {
      const subject = lines[sourceOf(claims).getLineAndCharacterOfPosition(start).line]?.subject;
      return `${subject}: ${ts.flattenDiagnosticMessageText(messageText, "\n").replace(/import\(.*?\)\./g, "")}`;
    });
    const lost = lostMembers(checker, sourceOf(released), sourceOf(types)).map((path) => `${path} is gone`);
    return [...refuted, ...lost].map((problem) => `${name} ${problem}`);
  });
}

const specifier = (declarations: string) => JSON.stringify(declarations.replace(/\.d\.ts$/, ".js"));

/** A line of code for each export, which compiles only if that export has kept its promise. */
function claimsAbout({ statements }: ts.SourceFile): { subject: string; code: string }[] {
  const isConstrained = (name: string, index: number) =>
    (statements as readonly ts.Node[] as ts.FunctionDeclaration[]).some(
      (overload) => overload.name?.text === name && overload.typeParameters?.[index]?.constraint,
    );
  const claims = statements.flatMap((statement) => {
    const node = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
    const declaration = node as ts.DeclarationStatement;
    if (!declaration.name || !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export)) return [];
    const subject = declaration.name.text;
    const { typeParameters } = statement as ts.FunctionDeclaration;
    // The checker cannot relate two copies of a conditional or mapped type until they are given arguments.
    const given = typeParameters?.map((_, index) => (isConstrained(subject, index) ? "any" : SAMPLE));
    const name = given ? `${subject}<${given.join(", ")}>` : subject;
    const isType = ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement);
    const [from, to] = isType ? ["released", "today"] : ["typeof today", "typeof widened"];
    return [{ subject, code: `(value: ${from}.${name}): ${to}.${name} => value;` }];
  });
  // An overloaded function has several declarations.
  return [...new Map(claims.map((claim) => [claim.code, claim])).values()];
}

/** The report, with today's members in the unions that may grow. */
function widen(source: ts.SourceFile, { mayGrow = [], types }: Comparison): string {
  const today = `import(${specifier(types)})`;
  function textOf(statement: ts.Statement): string {
    if (ts.isTypeAliasDeclaration(statement) && mayGrow.includes(statement.name.text)) {
      return `export type ${statement.name.text} = ${today}.${statement.name.text};`;
    }
    if (!ts.isInterfaceDeclaration(statement)) return statement.getText();
    const owner = statement.name.text;
    return statement.members.reduce((text, member) => {
      const name = member.name?.getText();
      if (!mayGrow.includes(`${owner}.${name}`)) return text;
      return text.replace(member.getText(), `${name}${member.questionToken ? "?" : ""}: ${today}.${owner}["${name}"];`);
    }, statement.getText());
  }
  return source.statements.map(textOf).join("\n");
}

function programWith(files: Map<string, string>): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  host.fileExists = (path) => files.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram([...files.keys()], OPTIONS, host);
}
