export const code = (text) => `\`${text}\``;
export const codes = (names) => names.map(code).join(', ');
export const sentence = (text) => text.replace(/\.?$/, '.');
export const fenced = (language, text) => `\`\`\`${language}\n${text.replace(/ +$/gm, '').trim()}\n\`\`\``;

/** As it would be written in YAML's flow style. */
export const literal = (value) =>
  code(
    JSON.stringify(value)
      .replaceAll('"', '')
      .replace(/[,:{](?!})/g, '$& ')
      .replace(/(?<!{)}/g, ' }'),
  );

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  return rows.length === 0 ? [] : [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

/** What the reference lists and the source does not describe. */
export const undescribed = new Set();

export function described(what, doc) {
  if (!doc) undescribed.add(what);
  return doc ?? '';
}
