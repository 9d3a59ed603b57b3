// What a simulation provides in order to be measured, and the scene that it is given. See docs/games.md.
export {};
