// Reads Markdown pages with Prettier's parser.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { parsers } from 'prettier/plugins/markdown';

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];

/** Every node of a page, in reading order. */
export const nodesOf = async (file) => within(await parsers.markdown.parse(readFileSync(file, 'utf8'), {}));

const textOf = (node) => within(node).reduce((text, { value = '' }) => text + value, '');

/** As GitHub makes them: a heading that repeats is numbered. */
function anchorsOf(nodes) {
  const slugs = nodes
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

/** The links and images of some pages that lead to none of `files`, or to no heading there. Paths are from `root`. */
export async function brokenLinks(root, files) {
  const pages = files.filter((file) => file.endsWith('.md'));
  const nodes = new Map(await Promise.all(pages.map(async (page) => [page, await nodesOf(join(root, page))])));
  const anchors = new Map(pages.map((page) => [page, anchorsOf(nodes.get(page))]));
  const leads = (page, url) => {
    const [path, anchor] = url.split('#').map(decodeURIComponent);
    const target = path ? relative(root, resolve(root, dirname(page), path)).replaceAll(sep, '/') : page;
    if (anchor) return anchors.get(target)?.includes(anchor);
    return files.some((file) => file === target || file.startsWith(`${target}/`));
  };
  return pages.flatMap((page) =>
    nodes
      .get(page)
      .filter(({ url }) => url !== undefined && !/^[a-z]+:/.test(url) && !leads(page, url))
      .map(({ url, position }) => `${page}:${position.start.line}: ${url}`),
  );
}

/** A page of concepts has no steps, but each of its scripts that imports the library runs by itself. */
export async function examplesOf(pages) {
  const blocks = (await Promise.all(pages.map(nodesOf))).flat();
  const scripts = blocks.filter(({ lang, value }) => /^[jt]s$/.test(lang) && /from 'touchline/.test(value));
  const files = scripts.map(({ value }, index) => ({ file: `example${index}.ts`, text: value }));
  return [
    ...files,
    { file: 'all.ts', text: files.map(({ file }) => `await import('./${file}');`).join('\n') },
    { where: 'docs/concepts', command: 'npx touchline run all.ts' },
  ];
}

/**
 * What a page has its reader do, in order: each step saves a `file` with some `text`, or runs a `command`.
 * It throws for a code block that is neither, since nothing would test that.
 */
export async function stepsOf(page) {
  const nodes = await nodesOf(page);
  const paragraphBefore = (index) =>
    nodes.slice(0, index).findLast(({ type }) => type === 'paragraph' || type === 'code');
  const steps = nodes.flatMap(({ type, lang, value, position }, index) => {
    if (type !== 'code' || lang === 'text') return [];
    const where = `${page}:${position.start.line}`;
    const [, file] = /Save this as (\S+):$/.exec(textOf(paragraphBefore(index) ?? {}).replaceAll('\n', ' ')) ?? [];
    if (file) return [{ where, file, text: `${value}\n` }];
    if (lang !== 'sh')
      throw new Error(`${where}: Write "Save this as \`FILE\`:" before this block, or mark it as text.`);
    const commands = value.split('\n').flatMap((line) => line.replace(/(^|\s+)#.*/, '').split(' && '));
    return commands.filter(Boolean).map((command) => ({ where, command }));
  });
  steps.forEach(({ where, file }, index) => {
    if (file && !steps.slice(index + 1).some(({ text, command }) => (text ?? command).includes(file)))
      throw new Error(`${where}: Nothing later on the page uses ${file}.`);
  });
  return steps;
}
