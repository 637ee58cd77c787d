// The build gives this a file of its own, without the other commands, so that a scan need not parse them.
export { runProgram } from "./program.js";
