//! The written reports and pictures, read back with real parsers, and the errors of other engines.

mod engines;
mod formats;
mod page;
mod pictures;
mod sample;
