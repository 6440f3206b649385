//! Seasons, what-ifs and the models that read them. This crate knows no browser, file or clock.
//!
//! Results must be the same on every machine, so it takes `exp`, `ln` and `pow` from `libm`, seeds every
//! random draw, and never takes an order from a hash map.

pub mod backtest;
pub mod demo;
pub mod expectation;
pub mod maths;
pub mod network;
pub mod order;
pub mod prediction;
pub mod projection;
pub mod ratings;
pub mod season;
pub mod settings;
pub mod spelling;
