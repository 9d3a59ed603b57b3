//! The results as tables and a chart.

mod changes;
pub mod chart;
mod crowds;
mod markdown;
mod ratios;
pub mod setup;
mod tables;
mod targets;
