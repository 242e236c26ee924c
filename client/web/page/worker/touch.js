// Pyodide avoids a feature of WebAssembly that crashes iOS. It tells an iPad from a Mac by its touch
// points, which only a page can see. So the page gives their number as this worker's name.

Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });
