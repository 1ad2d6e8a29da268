// Carries a view's messages to the kernel and back. It follows view.js.

function render({ model, el }) {
  const waiting = new Map();
  const send = (message) =>
    new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      model.send({ ...message, id });
    });
  addStyleOnce(model.get("css"));
  undoScrollPast(el);
  const view = mountView(el, send, model.get("has_changed") ? "<p>Waiting for Python…</p>" : model.get("first_html"));
  model.on("msg:custom", (reply) => {
    if (waiting.has(reply.id)) waiting.get(reply.id)(reply);
    else if (reply.id === undefined) view.show(reply.html);
    waiting.delete(reply.id);
  });
  // anywidget drops the listener by which ipywidgets marks a view whose kernel has gone.
  const markGone = () => el.matches(".arm-needs-kernel") && el.classList.add("jupyter-widgets-disconnected");
  model.on("comm_live_update", markGone);
  el.addEventListener("arm-scene-moved", () => view.act("show"));
  if (model.get("has_changed")) view.act("show");
  return view.stop;
}
