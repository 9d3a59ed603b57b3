// Bundles the scripts of the report and the viewer, which the command embeds.

import { defineConfig, type RolldownOptions } from 'rolldown';

/** The module's glue is generated with the module, so it stays outside. The viewer's import map supplies it. */
const GLUE = /\/wasm\/isostep\.js$/;

const page = (name: string): RolldownOptions => ({
  input: { [name]: `harness/js/pages/${name}/main.ts` },
  platform: 'browser',
  external: GLUE,
  makeAbsoluteExternalsRelative: false,
  treeshake: { moduleSideEffects: false },
  transform: { target: 'safari16.4' },
  output: { dir: 'harness/js/dist/pages', minify: true, paths: () => 'isostep-glue' },
});

export default defineConfig([page('report'), page('viewer')]);
