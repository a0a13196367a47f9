/** @import { Diagnostic } from "../throng.js" */

export class SceneError extends Error {
  /** @param {Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    const lines = diagnostics.map(
      ({ file, line, column, severity, message }) => `${file && `${file}:`}${line}:${column}: ${severity}: ${message}`,
    );
    super(lines.join("\n"));
    this.name = "SceneError";
    this.diagnostics = diagnostics;
  }
}
