//! What `isostep verify --game examples/rts` plays: the very game that `main.rs` hosts.

isostep_game::main!(rts::Rts);
