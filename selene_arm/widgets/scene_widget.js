// Keeps a scene and its widget's traits in step. It follows player.js.

function render({ model, el }) {
  const read = (trait) => JSON.parse(model.get(trait));
  let player;

  function report(moved) {
    for (const name in moved) model.set(name, moved[name]);
    model.save_changes();
  }

  function start() {
    const scene = read("scene_text");
    player?.stop();
    player = playScene(el, scene, Object.fromEntries(scene.controls.map((name) => [name, model.get(name)])), report);
    player.complete(read("deferred_text"));
    if (scene.waits.length) afterFrame(() => model.send("shown"));
    return scene;
  }

  undoScrollPast(el);
  for (const name of start().controls) model.on(`change:${name}`, () => player.show(name, model.get(name)));
  model.on("change:deferred_text", () => player.complete(read("deferred_text")));
  model.on("change:scene_text", start);
  return () => player.stop();
}
