//! The character mover.

mod obstacles;
mod planets;
mod pushing;
mod random;
mod riders;
mod sensors;
mod stage;
mod walking;
