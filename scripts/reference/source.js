// Finds the doc comments of keys, rewards and other members in the TypeScript source. Names and defaults come from the built product.
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const { config } = ts.readConfigFile(fromRoot('tsconfig.json'), ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, fromRoot(''));
export const program = ts.createProgram(fileNames, { ...options, noEmit: false, declaration: true, noCheck: true });
const checker = program.getTypeChecker();

/** Ours alone, past any import or re-export. */
export function declarationsOf(symbol) {
  const { declarations = [] } =
    symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : (symbol ?? {});
  return declarations.filter((node) => !node.getSourceFile().isDeclarationFile);
}

export const referredToBy = (node) => declarationsOf(checker.getSymbolAtLocation(node));

export const exportsOf = (file) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(file)).map((symbol) => [symbol.name, declarationsOf(symbol)]);

/** A comment is wrapped in the source, and each paragraph or list item is one line here. */
export const commentOn = (node) =>
  ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).at(-1)?.comment)?.replace(/(?<!\n)\n(?!\n|- ) */g, ' ');

/** The nodes that this one plainly stands for. */
function valuesOf(node) {
  if (ts.isShorthandPropertyAssignment(node)) return declarationsOf(checker.getShorthandAssignmentValueSymbol(node));
  if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) return [node.initializer].filter(Boolean);
  if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return referredToBy(node);
  const wrappers = [ts.isExportAssignment, ts.isParenthesizedExpression, ts.isAsExpression, ts.isSatisfiesExpression];
  return wrappers.some((is) => is(node)) ? [node.expression] : [];
}

const returnedBy = ({ body }) =>
  ts.isBlock(body)
    ? body.statements.filter(ts.isReturnStatement).flatMap(({ expression }) => expression ?? [])
    : [body];

/** Also all that an object may be put together from, such as the arguments of `section(...)` and what a helper returns. */
function partsOf(node) {
  if (ts.isCallExpression(node)) return [node.expression, ...node.arguments];
  if (ts.isFunctionLike(node) && node.body) return returnedBy(node);
  if (ts.isBinaryExpression(node)) return [node.right];
  const values = valuesOf(node);
  // A library's member, as in `schema.optional`, has the keys of what it is a member of.
  return values.length === 0 && ts.isPropertyAccessExpression(node) ? [node.expression] : values;
}

function membersOf(node, path = []) {
  if (path.includes(node)) return [];
  const within = (part) => membersOf(part, [...path, node]);
  if (ts.isSourceFile(node)) return exportsOf(node);
  if (!ts.isObjectLiteralExpression(node)) return partsOf(node).flatMap(within);
  // A key that is written out replaces one from a spread, and so must not inherit its comment.
  return node.properties.reduce((members, property) => {
    if (ts.isSpreadAssignment(property)) return [...members, ...within(property.expression)];
    return [...members.filter(([name]) => name !== property.name.text), [property.name.text, [property]]];
  }, []);
}

/** Its own comment, or else that of what it names, loads or wraps. */
function docOf(node) {
  const isLoader = ts.isArrowFunction(node) && node.parameters.length === 0;
  const isWrapper = ts.isCallExpression(node) && node.arguments.length === 1;
  const next = isLoader ? returnedBy(node) : isWrapper ? [...node.arguments] : valuesOf(node);
  const isArgument = node.parent && ts.isCallExpression(node.parent);
  return (isArgument ? undefined : commentOn(node)) ?? next.map(docOf).find(Boolean);
}

/** A value in the source, which may be declared in several places. */
class Declared {
  #members;

  constructor(nodes) {
    this.nodes = nodes;
  }

  get doc() {
    return this.nodes.map(docOf).findLast(Boolean);
  }

  /** The comments of all its declarations. */
  get docs() {
    return [...new Set(this.nodes.map(docOf).filter(Boolean))];
  }

  get(name) {
    this.#members ??= this.nodes.flatMap((node) => membersOf(node));
    return new Declared(this.#members.flatMap(([key, nodes]) => (key === name ? nodes : [])));
  }
}

export const sourceOf = (path) => new Declared([program.getSourceFile(fromRoot(path))]);

/** The comment on a method of the class that a file exports. */
export const methodDocIn = (path, name) =>
  program
    .getSourceFile(fromRoot(path))
    .statements.filter(ts.isClassDeclaration)
    .flatMap(({ members }) => members.filter((member) => member.name?.text === name).map(commentOn))
    .find(Boolean);
