const assert = require('node:assert/strict');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const TouchType = { Down: 0, Up: 1, Move: 2, Cancel: 3 };

/** Runs the module's initialisation on `exports`, as each import and each XComponent does. */
function loadAddon(exports = {}, file = process.env.GLINTKIT_ADDON) {
  const module = { exports };
  process.dlopen(module, file);
  return module.exports;
}

class Picture {
  constructor({ width, height, pixels }) {
    Object.assign(this, { width, height, bytes: new Uint8Array(pixels) });
    assert.equal(this.bytes.length, 4 * width * height);
  }

  at(x, y) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.bytes.subarray(start, start + 4)];
  }

  is(x, y, color, tolerance = 1) {
    return this.at(x, y).every((channel, index) => Math.abs(channel - color[index]) <= tolerance);
  }

  /** The pixels for which `matches(r, g, b, a)` holds: how many, and their mean position. */
  find(matches) {
    const found = { count: 0, x: 0, y: 0 };
    for (let index = 0; index < this.width * this.height; index++) {
      if (!matches(...this.bytes.subarray(4 * index, 4 * index + 4))) continue;
      found.count++;
      found.x += (index % this.width + 0.5 - found.x) / found.count;
      found.y += (Math.floor(index / this.width) + 0.5 - found.y) / found.count;
    }
    return found;
  }

  count(color) {
    return this.find((...pixel) => pixel.every((channel, index) => channel === color[index])).count;
  }
}

/** A `.splat` file: a square wall of side 1 about `center`, facing along z. */
function wallOfSplats({ color, center = [0, 0, 0], side = 24 }) {
  const file = new ArrayBuffer(32 * side * side);
  for (let index = 0; index < side * side; index++) {
    const [x, y] = [index % side, Math.floor(index / side)].map((cell) => (cell + 0.5) / side - 0.5);
    new Float32Array(file, 32 * index, 6).set([center[0] + x, center[1] + y, center[2], 0.8 / side, 0.8 / side, 0.01]);
    new Uint8Array(file, 32 * index + 24, 8).set([...color, 255, 128, 128, 128]);
  }
  return file;
}

/** The limit only turns a hang into a failure. */
async function until(condition, what) {
  for (const start = Date.now(); !condition(); await sleep(5)) {
    assert.ok(Date.now() - start < 15_000, `gave up waiting for ${what}`);
  }
}

function recordEvents(view) {
  const events = [];
  view.onEvent((event) => events.push(event));
  return events;
}

function threadsNamedAsOurs() {
  const hasOurName = (task) => {
    try {
      return fs.readFileSync(`/proc/self/task/${task}/comm`, 'utf8') === 'glint-render\n';
    } catch {
      return false; // It has just ended.
    }
  };
  return fs.readdirSync('/proc/self/task').filter(hasOurName).length;
}

let driverThreads = 0;

/** The driver's own threads start with the first context and inherit that thread's name, so they are counted first. */
async function startDriver(NativeView) {
  const view = new NativeView();
  view.attachOffscreen(1, 1);
  await view.snapshot();
  view.dispose();
  await sleep(50);
  driverThreads = threadsNamedAsOurs();
}

const renderThreads = () => threadsNamedAsOurs() - driverThreads;

function assertClose(actual, expected, tolerance = 1e-5) {
  assert.ok(expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance), `${actual} is not ${expected}`);
}

module.exports = { Picture, TouchType, assertClose, loadAddon, recordEvents, renderThreads, startDriver, until, wallOfSplats };
