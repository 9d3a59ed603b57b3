// The package's public types, as the compiler sees them.

import { join } from 'node:path';
import ts from 'typescript';

const ENTRY = join(import.meta.dirname, '../../../dist/index.d.ts');
const program = ts.createProgram([ENTRY], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));
const targetOf = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

/** The names that are exported as values. */
export function exportedValues() {
  const isValue = (symbol) => targetOf(symbol).flags & ts.SymbolFlags.Value && !ts.isTypeOnlyExportDeclaration(symbol.declarations[0]);
  return exported.filter(isValue).map(({ name }) => name);
}

/** The public members of a class, with those that it inherits. */
export function membersOf(className) {
  const type = checker.getDeclaredTypeOfSymbol(targetOf(exported.find(({ name }) => name === className)));
  // The compiler's names for private and symbol-keyed members start with two underscores or a hash.
  return checker.getPropertiesOfType(type).map(({ name }) => name).filter((name) => !/^(__|#)/.test(name));
}

/** All that takes arguments, as `function`, `new Class`, `Class.method` or `Class#method`. */
export function callsWithArguments() {
  const has = (node, flag) => (ts.getCombinedModifierFlags(node) & flag) !== 0;
  function callsOf(name, node) {
    if (ts.isFunctionDeclaration(node)) return node.parameters.length > 0 ? [name] : [];
    return (node.members ?? []).flatMap((member) => {
      if (!member.parameters?.length || ts.isSetAccessor(member) || has(member, ts.ModifierFlags.Private)) return [];
      if (ts.isConstructorDeclaration(member)) return [`new ${name}`];
      return member.name ? [`${name}${has(member, ts.ModifierFlags.Static) ? '.' : '#'}${member.name.text}`] : [];
    });
  }
  return [...new Set(exported.flatMap((symbol) => targetOf(symbol).declarations.flatMap((node) => callsOf(symbol.name, node))))];
}
