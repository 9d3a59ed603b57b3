//! What games need of the engine, tested through its public API.

mod bounces;
mod cards;
mod cases;
mod casts;
mod concave;
mod curves;
mod drawing;
mod events;
mod explosions;
mod extremes;
mod fast;
mod groups;
mod inertia;
mod joints;
mod lab;
mod level;
mod mover;
mod nearest;
mod outline;
mod queries;
mod restore;
mod rigid;
mod rounded;
mod sleep;
mod support;
