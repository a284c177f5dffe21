import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { parseAmc } from '../../dist/mocap/formats/amc.js';
import { parseAsf } from '../../dist/mocap/formats/asf.js';
import { parseBvh } from '../../dist/mocap/formats/bvh.js';
import { importFile } from '../../dist/mocap/import-file.js';
import { samplePoses } from '../../dist/mocap/source/posing.js';
import { walk } from '../../test/mocap/support/walker.js';
import { writeAcclaim, writeBvh } from '../../test/mocap/support/writers.js';
import { rates } from '../measure.js';

export default async function* mocap() {
  const take = walk({ fps: 120, seconds: 10 });
  const bvh = writeBvh(take);
  const { asf, amc } = writeAcclaim(take);

  // three's loader turns every frame's angles into quaternions as it reads, so posing every frame is the fair match.
  const readAndPose = () => {
    const motion = parseBvh(bvh, 'walk.bvh');
    return samplePoses(motion, { first: 0, last: motion.frames - 1 }, motion.fps).length;
  };
  const readWithThree = () => new BVHLoader().parse(bvh).clip.tracks[0].times.length;
  const readAmc = () => parseAmc(amc, 'walk.amc', parseAsf(asf, 'walk.asf')).frames;
  const [ours, three, acclaim] = await rates([readAndPose, readWithThree, readAmc]);
  yield {
    name: 'Read a BVH and pose every frame',
    value: ours,
    unit: 'frames/s',
    peer: { name: "three's BVHLoader", value: three },
  };
  yield { name: 'Read an AMC', value: acclaim, unit: 'frames/s' };

  const folder = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  try {
    const file = join(folder, 'walk.bvh');
    writeFileSync(file, bvh);
    const [imported] = await rates([() => importFile(file).motion.frames / take.fps]);
    yield { name: 'Import a 120 Hz BVH: read, retarget and plant the feet', value: imported, unit: 'x real time' };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
