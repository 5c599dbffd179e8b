// Sources and conversion, through the real addon.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { Picture, assertClose, loadAddon, wallOfSplats } = require('./support');

const { NativeView, SplatConverter } = loadAddon();
const WALL = wallOfSplats({ color: [0, 255, 0, 255], center: [1, -1, 0] });

function folderFor(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), '扫描 '));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return (name) => path.join(folder, name);
}

/** Where the green is after `load`, in units from the middle. */
async function placeOfGreen(t, load) {
  const view = new NativeView();
  t.after(() => view.dispose());
  view.setCamera({ eye: [0, 0, 10], projection: 'orthographic', height: 10 });
  view.attachOffscreen(200, 200);
  await load(view);
  const { x, y } = new Picture(await view.snapshot()).find((r, g) => g > 200);
  return [(x - 100) / 20, (100 - y) / 20];
}

test('a part of an open file loads, though it is closed at once', async (t) => {
  const file = folderFor(t)('app.hap');
  fs.writeFileSync(file, Buffer.concat([Buffer.alloc(77, 1), Buffer.from(WALL), Buffer.alloc(5, 2)]));
  const load = (options) => (view) => {
    const fd = fs.openSync(file);
    const loaded = view.loadSplats({ fd, offset: 77, length: WALL.byteLength, name: 'wall.splat' }, options);
    fs.closeSync(fd);
    return loaded;
  };
  assertClose(await placeOfGreen(t, load()), [-1, 1], 0.03);
  assertClose(await placeOfGreen(t, load({ up: '+y' })), [1, -1], 0.03);
  const loading = (source) => placeOfGreen(t, (view) => view.loadSplats(source));
  await assert.rejects(loading({ fd: 1_000_000 }), { code: 'E_IO', message: /fd 1000000/ });
  await assert.rejects(loading({ fd: -1 }), { code: 'E_INVALID_ARGUMENT', message: /fd/ });
});

test('a conversion takes its options, reports, and gives a file that loads', async (t) => {
  const output = folderFor(t)('wall.spz');
  const progress = [];
  const options = { format: 'splat', crop: { min: [1, -9, -9], max: [9, 9, 9] }, scale: [2, 2, 2], position: [0, 1, 0], onProgress: (done) => progress.push(done) };
  const report = await new SplatConverter().convert(WALL, output, options);
  assert.deepEqual({ ...report, psnr: report.psnr > 40 }, { bytes: fs.statSync(output).size, splats: 288, shDegree: 0, inputSplats: 576, dropped: 0, psnr: true });
  assert.equal(progress.at(-1), 1);
  assertClose(await placeOfGreen(t, (view) => view.loadSplats(output)), [-2.5, 1], 0.03);

  const copy = await new SplatConverter().convert(output, `${output}.ply`, { targetBytes: 10_000 });
  assert.ok(copy.bytes <= 10_000 && copy.splats > 130, JSON.stringify(copy));
});

test('a conversion that is refused or cancelled rejects and writes nothing, and the converter goes on', async (t) => {
  const named = folderFor(t);
  const converter = new SplatConverter();
  const convert = (output, options) => converter.convert(WALL, output, { format: 'splat', ...options });
  await assert.rejects(convert(named('a.obj')), { code: 'E_UNSUPPORTED_FORMAT' });
  await assert.rejects(convert(7), { code: 'E_INVALID_ARGUMENT', message: /output/ });
  for (const options of [{ shDegree: 4 }, { budget: 0 }, { targetBytes: NaN }, { scale: [1, 0, 1] }, { up: 'sky' }, { prune: 1 }]) {
    await assert.rejects(convert(named('a.spz'), options), { code: 'E_INVALID_ARGUMENT' }, JSON.stringify(options));
  }
  const slow = convert(named('a.spz'), { prune: true });
  converter.cancel();
  await assert.rejects(slow, { code: 'E_CANCELLED' });
  assert.deepEqual(fs.readdirSync(named('.')), []);
  assert.equal((await convert(named('a.ply'))).psnr, Infinity);
});
