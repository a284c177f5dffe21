// The library's page is its declarations, as TypeScript writes them for users' editors.
import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import ts from 'typescript';
import { KERNELS } from '../../dist/training/engine/trace/tracer.js';
import { code, codes, described, fenced } from './markdown.js';
import { commentOn, exportsOf, fromRoot, program, referredToBy } from './source.js';

const emitted = new Map();

function declarationFileOf(file) {
  const keep = (name, text) => emitted.set(file, ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true));
  if (!emitted.has(file)) program.emit(file, keep, undefined, true);
  return emitted.get(file);
}

const isPrivate = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
const isType = (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);

function signatureOf({ name }, file) {
  const nameOf = (statement) => (statement.declarationList?.declarations[0] ?? statement).name?.text;
  const statement = declarationFileOf(file).statements.find((each) => nameOf(each) === name.text);
  const hidden = (statement.members ?? []).filter(isPrivate);
  const text = hidden.reduce((rest, member) => rest.replace(member.getFullText(), ''), statement.getText());
  // A schema's inferred type says little at great length.
  const brief = ts.isVariableStatement(statement) && /: z\.Zod/.test(text) && !text.includes('=>');
  return brief ? `const ${name.text};` : text.replace(/^(export )?(declare )?/, '').replace(/import\("[^"]*"\)\./g, '');
}

async function entry(node, doc) {
  const signature = `declare ${signatureOf(node, node.getSourceFile())}`;
  const text = await format(signature, { parser: 'typescript', printWidth: 120, singleQuote: true });
  return [`### ${node.name.text}`, doc ?? [], fenced('ts', text.replace(/^declare /, ''))];
}

/** The interfaces and aliases that a declaration names in its public part. */
function typesIn(node) {
  if (ts.isBlock(node) || (ts.isClassElement(node) && isPrivate(node))) return [];
  const found = ts.isIdentifier(node) ? referredToBy(node).filter(isType) : [];
  node.forEachChild((child) => void (child === node.body || found.push(...typesIn(child))));
  return found;
}

function entryPoints() {
  const { exports } = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));
  const modules = Object.entries(exports).filter(([, target]) => target.types);
  return modules.map(([path, { types }]) => {
    const exported = exportsOf(program.getSourceFile(fromRoot(types.replace(/^\.\/dist\/(.*)\.d\.ts$/, '$1.ts'))));
    return { name: path.replace('.', 'touchline'), exported: exported.sort(([a], [b]) => a.localeCompare(b, 'en')) };
  });
}

export async function library() {
  const modules = entryPoints();
  const nodesOf = ({ exported }) => exported.flatMap(([, nodes]) => nodes.filter((node) => !ts.isSourceFile(node)));
  const listed = modules.flatMap(nodesOf);
  const used = new Set(listed.flatMap(typesIn));
  // A set's iterator also visits what is added on the way.
  for (const node of used) for (const base of node.heritageClauses?.flatMap(typesIn) ?? []) used.add(base);
  const others = [...used].filter((node) => !listed.includes(node));
  others.sort((a, b) => a.name.text.localeCompare(b.name.text, 'en'));
  const section = async (module) => [
    `## ${module.name}`,
    `It exports ${codes(module.exported.map(([name]) => name))}.`,
    await Promise.all(
      nodesOf(module).map((node) => entry(node, described(`the export ${node.name.text}`, commentOn(node)))),
    ),
  ];
  return [
    '# The library',
    `The package has the entry points ${modules.map(({ name }) => `[${code(name)}](#${name.replace('/', '')})`).join(', ')}. \`touchline run\` runs a TypeScript or JavaScript file that imports them. \`z\` is [Zod](https://zod.dev), and \`tf\` is [TensorFlow.js](https://js.tensorflow.org/api/latest/).`,
    fenced(
      'ts',
      "import { evaluate } from 'touchline';\n\nconsole.log(await evaluate({ task: 'hockey/score', agent: 'champion' }));",
    ),
    await Promise.all(modules.map(section)),
    '## Types that these use',
    await Promise.all(others.map((node) => entry(node, commentOn(node)))),
    '## Tensor operations',
    `A traced function may call any TensorFlow.js operation that is made of these kernels: ${codes(Object.keys(KERNELS).sort())}. Any other fails when it is traced.`,
  ];
}
