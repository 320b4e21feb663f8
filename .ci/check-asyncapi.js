// Fails on any error or warning in an AsyncAPI document: node .ci/check-asyncapi.js FILE

import process from "node:process";
import { DiagnosticSeverity, Parser, fromFile } from "@asyncapi/parser";

const file = process.argv[2];
const diagnostics = await fromFile(new Parser(), file).validate();
const problems = diagnostics.filter(({ severity }) => severity <= DiagnosticSeverity.Warning);
for (const { path, message } of problems) console.error(`${file}: ${path.join(".")}: ${message}`);
process.exitCode = problems.length ? 1 : 0;
