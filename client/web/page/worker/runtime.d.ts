// The little that we use of three libraries in the runtime.

declare module "*/pyodide.mjs" {
  export function loadPyodide(options: { stdLibURL: string; lockFileContents: string }): Promise<{
    unpackArchive(archive: ArrayBuffer, format: "zip"): void;
    FS: {
      filesystems: { IDBFS: object };
      mkdir(path: string): void;
      mount(kind: object, options: { autoPersist: boolean }, path: string): void;
      syncfs(reading: boolean, done: (error: unknown) => void): void;
    };
    toPy(value: object): object;
    runPython(code: string, options: { globals: object }): (number: number, text: string) => void;
  }>;
}

declare module "*/lean-qr/nano.mjs" {
  export function generate(text: string): { size: number; get(x: number, y: number): boolean };
}

declare module "*/libsodium-sumo.mjs" {
  type Exports = Record<`_${string}`, (...pointers: number[]) => number>;
  export default function (options: {
    getRandomValue(): number;
  }): Promise<Exports & { HEAPU8: Uint8Array }>;
}
