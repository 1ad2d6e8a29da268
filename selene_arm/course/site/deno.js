// Runs Pyodide at build time, in a folder that python.py has filled.
import { bootPython, SITE_PACKAGES } from "./boot.js";

const STANDARD_LIBRARY = "import sys; next(place for place in sys.path if place.endswith('.zip'))";

const tasks = {
  async compile(runtime, part) {
    const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
    const pyodide = await loadPyodide();
    pyodide.runPython(await Deno.readTextFile("compile_archive.py"));
    const folder = pyodide.runPython(part === "stdlib" ? STANDARD_LIBRARY : SITE_PACKAGES);
    const sources = pyodide.toPy(await Deno.readFile("sources.zip"));
    return pyodide.globals.get("compile_archive")(sources, folder, part).toJs();
  },

  async ask() {
    const here = new URL(".", import.meta.url).href;
    const places = { runtime: here, course: `${here}course.zip.zst`, indexURL: Deno.cwd() };
    const Session = await bootPython({ ...places, downloadExtra: (name) => Deno.readFileSync(name) });
    const session = Session();
    const requests = JSON.parse(await Deno.readTextFile("requests.json"));
    return new TextEncoder().encode(`[${requests.map((request) => session.answer(JSON.stringify(request)))}]`);
  },
};

await Deno.writeFile("result", await tasks[Deno.args[0]](...Deno.args.slice(1)));
