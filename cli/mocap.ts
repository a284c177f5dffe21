import { Option, type Command } from 'commander';
import { packageFile } from '../core/node/package-file.js';
import { addAddressFlags, positiveNumber, webAddress } from './flags.js';

const CMU_URL = 'https://mocap.cs.cmu.edu/subjects';
const AXES = ['y', 'z', 'x', '-y', '-z', '-x'];

type Actions = typeof import('./mocap-actions.js');

/** Commander passes a command's arguments, and then its flags. */
const run =
  (name: keyof Actions) =>
  async (...given: unknown[]): Promise<void> =>
    Reflect.apply((await import('./mocap-actions.js'))[name], undefined, given);

export function addMocap(program: Command): void {
  const group = program.command('mocap').description('inspect, import, view or fetch motion capture');
  const reading = (name: string, about: string): Command =>
    group
      .command(name)
      .description(about)
      .option('--skeleton <file>', 'the ASF file for AMC files (default: the one beside each)')
      .option(
        '--fps <n>',
        "frames a second (default: the file's own, or 120 for an AMC that states none)",
        positiveNumber,
      )
      .option('--joints <file>', 'a joint map in YAML or JSON, for limbs that cannot be identified')
      .addOption(new Option('--up <axis>', 'the axis that is up (default: found from the motion)').choices(AXES));

  reading('inspect', 'read a file, retarget it to the humanoid, and describe it')
    .argument('<file>', 'an .amc or .bvh file')
    .action(run('inspect'));
  reading('import', 'retarget many files into one clip set')
    .argument('<paths...>', 'motion files, or folders that hold them at any depth')
    .option('--out <path>', 'a .tlclips file to write, or a folder to write clips.tlclips in', '.')
    .action(run('importAll'));
  addAddressFlags(reading('view', "show a file's skeleton beside the body, in a browser"))
    .argument('<file>', 'an .amc or .bvh file')
    .action(run('view'));
  group
    .command('fetch')
    .description('download and verify the CMU clips that the curricula use; run it again to resume')
    .option('--out <dir>', 'the folder to put them in', 'data/cmu')
    .option('--url <base>', 'a server that holds them as SUBJECT/FILE', webAddress, CMU_URL)
    .addOption(
      new Option('--list <file>', 'the files to fetch').default(
        packageFile('curricula/cmu-clips.json'),
        'the shipped list',
      ),
    )
    .action(run('fetchAll'));
}
