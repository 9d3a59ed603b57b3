//! Plain lockstep needs only the world and its checksum: each peer waits for everyone's input for a tick,
//! steps, and compares. Two threads stand in for two machines.
//!
//!     cargo run -p isostep --example lockstep

mod pit;

use std::error::Error;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use isostep::StateHash;

const TICKS: u64 = 600;

type Failure = Box<dyn Error + Send + Sync>;

/// A peer's keys for the next tick, and its checksum of the last.
struct Turn {
    keys: u8,
    checksum: u64,
}

fn play(seat: usize, outbox: Sender<Turn>, inbox: Receiver<Turn>) -> Result<StateHash, Failure> {
    let (mut world, mut game) = (pit::world()?, pit::Pit::default());
    while world.tick() < TICKS {
        let (keys, checksum) = (pit::scripted_keys(seat, world.tick()), world.checksum());
        outbox.send(Turn { keys, checksum })?;
        let theirs = inbox.recv()?;
        if theirs.checksum != checksum {
            return Err(format!("desync at tick {}", world.tick()).into());
        }
        pit::step(&mut world, &mut game, if seat == 0 { [keys, theirs.keys] } else { [theirs.keys, keys] })?;
    }
    Ok(world.hash())
}

fn main() -> Result<(), Failure> {
    let ((to_second, from_first), (to_first, from_second)) = (channel(), channel());
    let second = thread::spawn(move || play(1, to_first, from_first));
    let first = play(0, to_second, from_second)?;
    if second.join().map_err(|_| "the second peer panicked")?? != first {
        return Err(format!("desync at tick {TICKS}").into());
    }
    println!("both peers are at tick {TICKS} with hash {first}");
    Ok(())
}
