import { expect, test } from '@jest/globals';
import { csvOf } from '../../dist/server/csv.js';
import { readClassList } from '../../dist/server/service/class-list.js';

const read = (text) => readClassList(Buffer.from(text));
const namesOf = ({ holders }) => holders.map(({ name }) => name);

function suggested(text) {
  const { readings, suggested } = read(text);
  return readings[suggested];
}

test.each([
  ['typed', 'Ann Lee\nZoë Roy'],
  ['typed carelessly', '\uFEFF  Ann\u00A0 Lee \r\n\r\nZoe\u0308 Roy\u200B\r\n'],
  ['one column', 'Name\nAnn Lee\nZoë Roy\n'],
  ['commas', 'ID,Student name,E-mail\n1,Ann Lee,a@x.org\n2,"Zoë Roy",z@x.org\n'],
  ['semicolons under a title', 'sep=;\nCS 342, spring;;\n;;\nID;NAME;Mark\n1;Ann Lee;1,5\n2;Zoë Roy;2\n;;\n'],
  ['pasted cells', 'Surname\tFirst name\nLee\tAnn\nRoy\tZoë\n'],
  ['a heading on each page', 'Name,Group\nAnn Lee,1\nName,Group\nZoë Roy,2\n'],
])('a class list gives its names: %s', (_, text) => {
  expect(suggested(text)).toMatchObject({ holders: [{ name: 'Ann Lee' }, { name: 'Zoë Roy' }] });
  expect(suggested(text).problem).toBeUndefined();
});

test('a name under a heading keeps its comma', () => {
  expect(namesOf(suggested('Name\nLee, Ann\nRoy, Zoë'))).toEqual(['Lee, Ann', 'Roy, Zoë']);
  expect(namesOf(suggested('Student,ID\n"Lee, Ann",1'))).toEqual(['Lee, Ann']);
});

test('without headings, a line with several cells leaves the choice to the teacher', () => {
  const { readings, suggested } = read('Lee, Ann\nRoy, Zoë');
  expect(suggested).toBeUndefined();
  expect(readings.map(namesOf)).toEqual([
    ['Lee, Ann', 'Roy, Zoë'],
    ['Lee', 'Ann', 'Roy', 'Zoë'],
    ['Lee', 'Roy'],
    ['Ann', 'Zoë'],
  ]);
});

test('two students of one name are not merged, and another column can tell them apart', () => {
  const [byName, byEmail] = read('Name,Email\nAnn Lee,a@x.org\nann lee,b@x.org').readings;
  expect(byName.problem).toMatch(/^Row 3: "ann lee" is in row 2 too/);
  expect([byEmail.problem, namesOf(byEmail)]).toEqual([undefined, ['a@x.org', 'b@x.org']]);
});

test("another server's tokens come back as they were written", () => {
  const holders = ['=1+1', 'Lee, "Ann"', 'a;-b'].map((name, index) => ({ name, token: `${index}`.repeat(48) }));
  expect(suggested(csvOf(holders.map((holder) => ({ ...holder, link: 'https://a/' })))).holders).toEqual(holders);
  expect(suggested('name,token\nann,password').problem).toMatch(/not one that a server made/);
});

test.each([
  ['empty', ' \n', /has no names/],
  ['Latin-1', Buffer.from('Zoë', 'latin1'), /not UTF-8/],
  ['UTF-16', Buffer.from('\uFEFFAnn', 'utf16le'), /UTF-16/],
  ['too long', Array.from({ length: 1001 }, (_, index) => `s${index}`).join('\n'), /more than 1000/],
])('a list that is %s is refused', (_, text, reason) => {
  expect(() => read(text)).toThrow(reason);
});
