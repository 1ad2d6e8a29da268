// ipywidgets marks its views as disconnected when the kernel restarts, but not when it is shut down or lost.

function initialize({ model }) {
  const manager = model.widget_manager;
  const disconnect = () => manager.disconnect();
  manager.kernel?.disposed?.connect(disconnect);
  manager.kernel?.statusChanged?.connect((_, status) => status === "dead" && disconnect());
  manager.kernel?.connectionStatusChanged?.connect((_, status) => status === "disconnected" && disconnect());
}
