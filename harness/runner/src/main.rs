//! The engine alone behind the harness's line protocol, small enough to build for any target.
//!
//! `isostep verify --runner NAME=COMMAND` starts it, under an emulator if need be.

use std::env::consts::{ARCH, OS};
use std::io::{self, Write};

use isostep::Lanes;

fn main() -> io::Result<()> {
    let endian = if cfg!(target_endian = "big") { "big" } else { "little" };
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "@isostep ready {OS}-{ARCH}, {}-bit {endian}-endian, {build}", usize::BITS)?;
    for line in io::stdin().lines() {
        let request = hex::decode(line?).map_err(io::Error::other)?;
        writeln!(stdout, "@isostep reply {}", hex::encode(isostep_job::answer(&request, Lanes::default())))?;
    }
    Ok(())
}
