// Runs the platform's own ArkTS linter and type checker on the given files.
const path = require('node:path');
const ts = require('ohos-typescript');

const options = {
  target: ts.ScriptTarget.ES2021,
  module: ts.ModuleKind.ES2020,
  moduleResolution: ts.ModuleResolutionKind.NodeJs,
  lib: ['lib.es2021.d.ts'],
  types: [],
  noEmit: true,
  experimentalDecorators: true,
  needDoArkTsLinter: true,
  baseUrl: path.join(__dirname, '../..'),
  paths: { glintkit: ['Index.ets'], 'libglintkit.so': ['src/main/cpp/types/libglintkit/Index.d.ts'] },
  ets: {
    libs: [],
    components: ['Stack', 'Text', 'XComponent'],
    customComponent: 'CustomComponent',
    render: { method: ['build'], decorator: ['Builder'] },
    syntaxComponents: { paramsUICallback: ['ForEach'], attrUICallback: [] },
  },
};
const rootNames = [...['arkui.d.ts', 'kits.d.ts'].map((file) => path.join(__dirname, file)), ...process.argv.slice(2).map((file) => path.resolve(file))];
const builder = ts.createIncrementalProgramForArkTs({ rootNames, options });
const problems = [
  ...ts.ArkTSLinter_1_1.runArkTSLinter(builder, undefined, undefined, 'ArkTS_1_1'),
  ...ts.getPreEmitDiagnostics(builder.getProgram()),
];
console.log(ts.formatDiagnostics(problems, ts.createCompilerHost(options)) || 'ArkTS: no problems');
process.exitCode = problems.length > 0 ? 1 : 0;
