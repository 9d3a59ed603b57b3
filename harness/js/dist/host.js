// The contract between a program and the runtime that hosts it.
export {};
