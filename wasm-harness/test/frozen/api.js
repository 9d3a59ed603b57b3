// The package's public types as a list of facts, one a line. A change that breaks a caller takes a fact away,
// and one that only adds something does not.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

export const RELEASED = join(import.meta.dirname, 'api.txt');
export const UNRELEASED = join(import.meta.dirname, 'api.next.txt');
const ENTRY = join(import.meta.dirname, '../../../dist/index.d.ts');
/** Types that callers write. A new required field in one would break them. */
const WRITTEN = /(Options|Settings|Definition|Filter|Material|RemoteBody|ServerState|GameState|EntityBody|Changes|Explosion|Layers|Context|Turning)$/;

const printer = ts.createPrinter({ removeComments: true });
const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, ' ');
const choices = (type) => (ts.isUnionTypeNode(type) ? type.types : [type]).map(print);
const has = (node, flag) => (ts.getCombinedModifierFlags(node) & flag) !== 0;

function* generics(name, { typeParameters = [] }) {
  for (const [index, parameter] of typeParameters.entries()) yield `${name} type parameter ${index + 1}: ${print(parameter)}`;
}

function* callable(name, node) {
  yield* generics(name, node);
  const required = node.parameters.filter(({ questionToken }) => !questionToken).length;
  for (let count = required; count <= node.parameters.length; count++) yield `${name} takes ${count}`;
  for (const [index, { type }] of node.parameters.entries()) {
    for (const choice of choices(type)) yield `${name} argument ${index + 1}: ${choice}`;
  }
  if (node.type) yield `${name} returns ${print(node.type)}`;
}

function* member(owner, node) {
  if (has(node, ts.ModifierFlags.Private) || (node.name && ts.isPrivateIdentifier(node.name))) return;
  if (ts.isConstructorDeclaration(node)) return yield* callable(`new ${owner}`, node);
  const name = `${owner}${has(node, ts.ModifierFlags.Static) ? '.' : '#'}${print(node.name)}${node.questionToken ? '?' : ''}`;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return yield* callable(name, node);
  if (!ts.isSetAccessor(node)) yield `${name} is ${print(node.type)}`;
  if (!ts.isGetAccessor(node) && !has(node, ts.ModifierFlags.Readonly)) yield `${name} is writable`;
}

function* declaration(name, node) {
  if (ts.isFunctionDeclaration(node)) return yield* callable(name, node);
  if (ts.isVariableDeclaration(node)) return yield `${name} is ${print(node.type ?? node.initializer)}`;
  yield* generics(name, node);
  if (ts.isTypeAliasDeclaration(node)) return yield* choices(node.type).map((choice) => `${name} can be ${choice}`);
  for (const clause of node.heritageClauses ?? []) yield `${name} ${print(clause).trim()}`;
  for (const each of node.members) yield* member(name, each);
  const required = node.members.filter((each) => each.name && !each.questionToken).map((each) => print(each.name));
  if (WRITTEN.test(name)) yield `${name} requires ${required.sort().join(', ') || 'nothing more'}`;
}

export function presentFacts() {
  const program = ts.createProgram([ENTRY], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY))).flatMap((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const isValue = target.flags & ts.SymbolFlags.Value && !ts.isTypeOnlyExportDeclaration(symbol.declarations[0]);
    const facts = target.declarations.flatMap((node) => [...declaration(symbol.name, node)]);
    return [`${symbol.name} is exported`, ...(isValue ? [`${symbol.name} is a value`] : []), ...facts];
  });
}

const factsIn = (file) => readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean);
export const releasedFacts = () => factsIn(RELEASED);
export const unreleasedFacts = () => factsIn(UNRELEASED);

export function missingFrom(facts, others) {
  return others.filter((fact) => !facts.includes(fact));
}
