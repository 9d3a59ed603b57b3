//! Tests of matches in which each guest is sent only its view.

mod fog;
mod lag;
mod play;
mod secrets;

const CLEAR: (u64, u64, u64) = (50, 0, 0);
const BAD: (u64, u64, u64) = (60, 30, 10);
