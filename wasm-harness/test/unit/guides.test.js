// The `ts` blocks of each page, in order, are one program. It must pass `tsc --strict` and run, and its assertions
// must hold. A block marked `ts no_run`, such as one that needs a browser, is compiled with the others and not run.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { codeBlocks, files, ROOT } from '../pages.js';

/** Their blocks are separate files of a project, which test/system builds and runs. */
const PROJECTS = ['docs/tutorial.md', 'docs/deployment.md'];
const OPTIONS = {
  strict: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  typeRoots: [join(ROOT, 'node_modules/@types')],
  types: ['node'],
};

/** The blocks of those kinds. Each line keeps its place on the page, so that errors point to it. */
function programOf(page, kinds) {
  const lines = [];
  for (const { info, code, before } of codeBlocks(page)) {
    if (!kinds.includes(info)) continue;
    lines.length = before.split('\n').length;
    lines.push(...code.split('\n'));
  }
  return lines.join('\n');
}

const pages = files().filter((path) => path.endsWith('.md') && !PROJECTS.includes(path));

test("the manual's TypeScript compiles", () => {
  const sources = new Map(pages.map((page) => [ts.normalizePath(join(ROOT, `${page}.ts`)), programOf(page, ['ts', 'ts no_run'])]));
  assert.ok([...sources.values()].some(Boolean));
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...sources.keys()], OPTIONS, host);
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host), '');
});

for (const page of pages) {
  const source = programOf(page, ['ts']);
  if (!source) continue;
  test(`the code of ${page} runs`, () => {
    const options = { input: ts.transpile(source, OPTIONS), cwd: import.meta.dirname, encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  });
}
