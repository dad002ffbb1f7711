// What the page and a worker say to each other. The calls are those of src/tools/cli/browser.c.

export const PROJECT_FOLDER = "/project";
export const BUILT_ROM = "/game.nes";

export interface Call {
  name: "command" | "build" | "serve" | "finish_build";
  argument: string;
  /** By absolute path. They are written first; null removes one. */
  files: [string, Uint8Array | null][];
  /** Read afterwards, and removed. */
  outputs: string[];
}

export interface Reply {
  /** A command's exit status, or any other call's text. */
  status: number;
  text: string;
  stdout: string;
  stderr: string;
  outputs: (Uint8Array | undefined)[];
}
