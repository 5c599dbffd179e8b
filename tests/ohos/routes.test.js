// Both ways from an XComponent to the screen.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { TouchType, assertClose, recordEvents, until, wallOfSplats } = require('../node/support');
const { ControllerComponent, LibraryNameComponent, NativeView, ROUTES, standIns, takeNotes } = require('./platform');

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];

/** A disc of one colour on blue, a quarter of the view's height in radius. */
function discView(color) {
  const view = new NativeView();
  view.setBackground('#0000ff');
  view.setLighting({ ambient: 1, diffuse: 0 });
  view.setCamera({ eye: [0, 0, 5], projection: 'orthographic', height: 4 });
  view.addSolid({ kind: 'sphere', radius: 1, color });
  return view;
}

function showsDisc(component, color) {
  const { picture, width, height } = component;
  const area = Math.PI * (height / 4) ** 2;
  const isRound = [[0.22, 0], [-0.22, 0], [0, 0.22], [0, -0.22]]
    .every(([x, y]) => picture.is(width / 2 + x * height, height / 2 + y * height, color));
  return isRound && picture.is(width - 1, height - 1, BLUE) && Math.abs(picture.count(color) / area - 0.95) < 0.06;
}

test('our threads take their QoS, and the log goes to hilog', async () => {
  const view = new NativeView();
  const component = new ControllerComponent(view, 64, 64);
  await view.loadSplats(wallOfSplats({ color: RED }), { format: 'splat' });
  await until(() => component.picture.is(32, 32, RED, 4), 'the scan on the screen');
  component.destroy();
  view.dispose();
  const { qos, log, violation } = takeNotes();
  assert.deepEqual(violation, []);
  for (const level of ['glint-render=5', 'glint-sort-0=5', 'glint-load-0=3']) assert.ok(qos.includes(level), `${level} in ${qos}`);
  assert.match(log[0], /OpenGL ES 3/);
});

for (const [route, Component] of Object.entries(ROUTES)) {
  test(`${route}: two components draw, resize and close apart`, async () => {
    const views = [discView('#ff0000'), discView('#00ff00')];
    const events = recordEvents(views[0]);
    const [first, second] = [new Component(views[0], 160, 120), new Component(views[1], 120, 200)];
    await until(() => showsDisc(first, RED) && showsDisc(second, GREEN), 'both pictures');

    first.resize(240, 200);
    await until(() => showsDisc(first, RED), 'a frame at the new size');
    first.destroy();
    await until(() => events.at(-1)?.type === 'surfaceDestroyed', 'the last event');
    assert.deepEqual(events, [
      { type: 'surfaceCreated' },
      { type: 'surfaceChanged', width: 160, height: 120 },
      { type: 'firstFrame' },
      { type: 'surfaceChanged', width: 240, height: 200 },
      { type: 'surfaceDestroyed' },
    ]);
    views[0].dispose();

    views[1].setBackground('#ff0000');
    await until(() => second.picture.is(0, 0, RED), 'the other view to go on');
    views[1].dispose();
    second.destroy();
  });

  test(`${route}: touches turn and zoom the camera, in vp`, () => {
    const view = new NativeView();
    view.setCamera({ eye: [0, 0, 4] });
    const component = new Component(view, 200, 200);
    component.touch(TouchType.Down, [7, 10, 50]);
    component.touch(TouchType.Move, [7, 60, 50]);
    assertClose(view.getCamera().eye, [-4 * Math.sin(0.5), 0, 4 * Math.cos(0.5)]);

    component.touch(TouchType.Down, [3, 80, 50], [7, 60, 50]);
    component.touch(TouchType.Move, [3, 90, 50], [7, 50, 50]);
    component.touch(TouchType.Up, [3, 90, 50], [7, 50, 50]);
    component.touch(TouchType.Move, [7, 0, 50]);
    assertClose(view.getCamera().eye, [0, 0, 2]);
    component.destroy();
    view.dispose();
  });

  test(`${route}: a still scene draws nothing and asks for no vsync`, async () => {
    const view = discView('#ff0000');
    const component = new Component(view, 100, 100);
    await until(() => showsDisc(component, RED), 'the picture');
    await sleep(150);
    const settled = [component.frames, standIns.get('vsync_requests')];
    await sleep(300);
    assert.deepEqual([component.frames, standIns.get('vsync_requests')], settled);

    view.setRenderMode('continuous');
    await until(() => component.frames > settled[0] + 10, 'continuous frames');
    const frames = component.frames - settled[0];
    assert.ok(frames <= standIns.get('vsync_requests') - settled[1], 'each frame waits for a vsync');
    component.destroy();
    view.dispose();
  });

  test(`${route}: the scene outlives its surface`, async () => {
    const view = discView('#ff0000');
    for (let round = 0; round < 20; round++) new Component(view, 50, 50).destroy();
    const component = new Component(view, 100, 100);
    await until(() => showsDisc(component, RED), 'the picture');
    view.pause();
    assert.equal(standIns.get('contexts'), 1);
    component.resize(150, 130);
    view.resume();
    await until(() => showsDisc(component, RED), 'the picture at the size given while paused');
    component.destroy();
    view.dispose();
  });

  test(`${route}: a storm of resizes ends on the right picture`, async () => {
    const view = discView('#ff0000');
    view.setRenderMode('continuous');
    const component = new Component(view, 100, 100);
    for (let step = 0; step < 60; step++) {
      component.resize(120 + (step * 37) % 130, 100 + (step * 53) % 130);
      await sleep(step % 7);
    }
    view.setRenderMode('onDemand');
    component.resize(210, 140);
    await until(() => showsDisc(component, RED), 'the picture');
    component.destroy();
    view.dispose();
  });
}

test('the two routes work side by side', async () => {
  const views = [discView('#ff0000'), discView('#00ff00')];
  const components = [new ControllerComponent(views[0], 100, 100), new LibraryNameComponent(views[1], 100, 100)];
  await until(() => showsDisc(components[0], RED) && showsDisc(components[1], GREEN), 'both pictures');
  components.forEach((component) => component.destroy());
  views.forEach((view) => view.dispose());
});

test('libraryname: a view may come after its component, and take it from another', async () => {
  const component = new LibraryNameComponent(null, 100, 100);
  component.resize(140, 120);
  const views = [discView('#ff0000'), discView('#00ff00')];
  views[0].bindComponent(component.id);
  await until(() => showsDisc(component, RED), 'the first view');
  views[1].bindComponent(component.id);
  await until(() => showsDisc(component, GREEN), 'the second view');
  component.touch(99, [0, 1, 1]);
  component.destroy();
  views.forEach((view) => view.dispose());
});

for (const [route, Component] of Object.entries(ROUTES)) {
  test(`${route}: the last callbacks of a component leave its successor alone`, async () => {
    const view = discView('#ff0000');
    const [outgoing, incoming] = [new Component(view, 100, 100, 'page'), new Component(view, 120, 120, 'page')];
    outgoing.resize(60, 60);
    outgoing.destroy();
    view.clear();
    view.addSolid({ kind: 'sphere', radius: 1, color: '#00ff00' });
    await until(() => showsDisc(incoming, GREEN), 'the picture');
    incoming.destroy();
    view.dispose();
  });
}

test('libraryname: going back to a covered page with the same id draws on it again', async () => {
  const view = discView('#ff0000');
  const covered = new LibraryNameComponent(null, 100, 100, 'page');
  new LibraryNameComponent(view, 120, 120, 'page').destroy();
  view.clear();
  view.addSolid({ kind: 'sphere', radius: 1, color: '#00ff00' });
  await until(() => showsDisc(covered, GREEN), 'the picture');
  covered.destroy();
  view.dispose();
});

test('a wrong surface id is a coded error, and the old surface stays', async () => {
  const view = discView('#ff0000');
  const component = new ControllerComponent(view, 100, 100);
  assert.throws(() => view.attachSurface('12345'), { code: 'E_SURFACE', message: /12345/ });
  assert.throws(() => view.attachSurface('0x10'), { code: 'E_INVALID_ARGUMENT' });
  assert.throws(() => view.attachSurface(Number(component.surfaceId)), { code: 'E_INVALID_ARGUMENT' });
  await until(() => showsDisc(component, RED), 'the picture');
  component.destroy();
  view.dispose();
});
