//! A deterministic fixed-point 2D physics engine.
