// What goes wrong in the field, and that the stand-ins notice when we do.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { recordEvents, renderThreads, until, wallOfSplats } = require('../node/support');
const { ControllerComponent, NativeView, ROUTES, standIns, takeNotes } = require('./platform');

async function running(Component, options) {
  const view = new NativeView(options);
  const events = recordEvents(view);
  view.setBackground('#204060');
  view.addSolid({ kind: 'torus' });
  const component = new Component(view, 96, 96);
  await until(() => component.frames > 0, 'the first frame');
  return { view, component, events };
}

async function stalled(Component, count) {
  const all = [];
  while (all.length < count) all.push(await running(Component, { renderMode: 'continuous' }));
  standIns.set('stall_swap', 1);
  await until(() => standIns.get('stalled_threads') === count, 'the stall');
  return all;
}

for (const [route, Component] of Object.entries(ROUTES)) {
  test(`${route}: closing in mid-frame, in either order and twice, never touches a dead window`, async () => {
    for (let round = 0; round < 8; round++) {
      const { view, component } = await running(Component, { renderMode: 'continuous' });
      await sleep(3 * round);
      const closers = [() => component.destroy(), () => view.dispose()];
      (round % 2 ? closers : closers.reverse()).forEach((close) => close());
      view.dispose();
      view.detach();
    }
  });

  test(`${route}: a lost context comes back with the same picture`, async () => {
    const { view, component, events } = await running(Component);
    await view.loadSplats(wallOfSplats({ color: [255, 200, 0, 90] }), { format: 'splat' });
    const before = await view.snapshot();
    const frames = component.frames;
    standIns.set('lose_context', 1);
    view.requestFrame();
    await until(() => component.frames > frames && events.some(({ type }) => type === 'contextLost'), 'a new context');
    await until(() => Buffer.from(component.picture.bytes).equals(Buffer.from(before.pixels)), 'the same picture');
    assert.equal(standIns.get('contexts'), 1);
    component.destroy();
    view.dispose();
  });

  test(`${route}: stuck drivers cost one shared deadline, a logged error and a late release`, async () => {
    const all = await stalled(Component, 5);
    standIns.set('allow_late_release', 1);
    const start = Date.now();
    for (const { view, component } of all) {
      view.setHidden(true);
      view.addSolid({ kind: 'cube' });
      view.pause();
      component.destroy();
      view.dispose();
    }
    assert.ok(Date.now() - start < 3000, 'the watchdog would have reported the app');
    assert.equal(standIns.windowReferences(), 5, 'each stuck thread keeps its window alive');
    standIns.set('stall_swap', 0);
    await until(() => renderThreads() === 0, 'the threads to end');
    standIns.set('allow_late_release', 0);
    const { error, violation } = takeNotes();
    assert.deepEqual(violation, []);
    assert.ok(error.length >= 5 && error.every((line) => /did not answer/.test(line)), error.join());
    // The UI thread's patience comes back with time.
    await sleep(1100);
  });
}

test('a blocked teardown does not block dispose', async () => {
  const { view, component } = await running(ControllerComponent);
  standIns.set('stall_destroy_context', 1);
  view.dispose();
  component.destroy();
  assert.equal(standIns.windowReferences(), 0);
  standIns.set('stall_destroy_context', 0);
  assert.match(takeNotes().error.join(), /did not answer/);
  await sleep(1100);
});

test('frames still come when vsync does not', async () => {
  const { view, component } = await running(ControllerComponent);
  standIns.set('withhold_vsync', 1);
  view.setBackground('#ff0000');
  await until(() => component.picture.is(0, 0, [255, 0, 0, 255]), 'the new background');
  view.requestFrame();
  component.destroy();
  view.dispose();
  // The callback that was asked for now comes after Destroy.
  standIns.set('withhold_vsync', 0);
  await sleep(50);
});

test('a bad surface is reported once, and waits for a new one without spinning', async () => {
  const { view, component, events } = await running(ControllerComponent, { renderMode: 'continuous' });
  standIns.set('fail_swap', 100);
  await until(() => events.some(({ type }) => type === 'error'), 'the error');
  await sleep(200);
  assert.equal(standIns.get('fail_swap'), 99);
  assert.deepEqual(events.filter(({ type }) => type === 'error').map(({ code }) => code), ['E_SURFACE']);
  await assert.rejects(view.snapshot(), { code: 'E_SURFACE' });
  standIns.set('fail_swap', 0);
  component.destroy();

  const next = new ControllerComponent(view, 64, 64);
  await until(() => next.frames > 2, 'frames on the new surface');
  next.destroy();
  view.dispose();
  const { error, violation } = takeNotes();
  assert.deepEqual([error.length, violation], [1, []]);
});

test('the stand-ins catch drawing on a released window, and references that do not balance', async () => {
  const { view, component } = await running(ControllerComponent, { renderMode: 'continuous' });
  standIns.releaseWindow(component.surfaceId);
  const frames = component.frames;
  await until(() => component.frames > frames + 2, 'more frames');
  assert.equal(standIns.windowReferences(), 1);
  view.dispose();
  const { violation } = takeNotes();
  assert.ok(['glClear', 'eglSwapBuffers'].every((call) => violation.includes(`${call} on a released window`)), violation.join());

  standIns.misuseReferences(standIns.createWindow(8, 8));
  assert.deepEqual(takeNotes().violation, [
    'NativeObjectReference off the UI thread',
    'NativeObjectUnreference without a reference to give back',
    'NativeObjectReference on a freed window',
  ]);
});
