//! The engine alone behind the harness's line protocol, small enough to build for any target.
//!
//! `isostep verify --runner NAME=COMMAND` starts it, under an emulator if need be.

fn main() -> std::io::Result<()> {
    isostep_game::protocol::serve(|line| {
        let request = hex::decode(line).map_err(|error| error.to_string())?;
        Ok(hex::encode(isostep_job::answer(&request, |_| {})).into_bytes())
    })
}
