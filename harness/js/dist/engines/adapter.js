// What a simulation provides in order to be measured, and the scene that it is given. See docs/engines.md.
export {};
