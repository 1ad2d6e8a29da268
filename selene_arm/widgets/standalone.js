
// Plays a scene with no kernel (see player.py). It follows player.js.
// A custom element starts whenever it enters the page, and JupyterLab adds and removes outputs as it likes.

class SceneElement extends HTMLElement {
  static observedAttributes = ["data-revision"];

  // In a view, the revision goes up when Python sets a control.
  attributeChangedCallback() {
    for (const [name, value] of Object.entries(JSON.parse(this.dataset.values))) this.player?.show(name, value);
  }

  position() {
    return { revision: Number(this.dataset.revision), values: this.values };
  }

  connectedCallback() {
    const [scene, deferred] = (this.parts ??= JSON.parse(this.querySelector(":scope > script").textContent));
    this.values ??= JSON.parse(this.dataset.values);
    // JupyterLab would style the player's tables and pictures as if they were prose.
    this.closest(".jp-RenderedHTMLCommon")?.classList.remove("jp-RenderedHTMLCommon");
    this.replaceChildren();
    const report = () => this.dispatchEvent(new Event("arm-scene-moved", { bubbles: true }));
    this.player = playScene(this, scene, this.values, report);
    this.player.complete(deferred);
    this.querySelector('[data-id="waiting"]').textContent = "Run the cell to see this part.";
  }

  disconnectedCallback() {
    this.player.stop();
  }
}

const defineScene = (name) => customElements.get(name) ?? customElements.define(name, SceneElement);
