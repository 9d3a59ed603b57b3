//! A saved host: the file from which another process, or a guest that takes over, goes on with a match.

use alloc::string::String;
use alloc::vec::Vec;

use super::bytes::{Cursor, put_bytes, put_id, put_number};
use super::clock::MAX_SPEED;
use super::message::{Command, Keyframe, decode_value};
use super::packet::{self, FileError, FileFormat};
use crate::limits::MAX_TICK;
use crate::net::{InputCodec, MAX_SEATS, Role};

const FORMAT: FileFormat = FileFormat(b"\x89isH", 1);
const ROLES: [Role; 3] = [Role::Player, Role::Spectator, Role::Local];

pub(super) struct SavedSeat {
    pub name: String,
    pub role: Role,
    pub has_taken_over: bool,
    /// Those that no tick has taken yet.
    pub commands: Vec<Command>,
}

pub(super) struct SavedHost {
    pub game_version: u32,
    pub match_id: u32,
    pub generation: u64,
    pub speed: u32,
    pub is_paused: bool,
    pub keyframe: Keyframe,
    pub seats: Vec<SavedSeat>,
    /// The replay so far, without its seal. Empty if the match is not recorded.
    pub recording: Vec<u8>,
}

impl SavedHost {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = FORMAT.begin();
        put_id(&mut out, self.game_version);
        put_id(&mut out, self.match_id);
        for number in [self.generation, self.speed.into(), self.is_paused.into()] {
            put_number(&mut out, number);
        }
        self.keyframe.write(&mut out);
        put_number(&mut out, self.seats.len() as u64);
        for seat in &self.seats {
            put_bytes(&mut out, seat.name.as_bytes());
            out.extend([seat.role as u8, seat.has_taken_over.into()]);
            put_number(&mut out, seat.commands.len() as u64);
            seat.commands.iter().for_each(|command| command.write(&mut out));
        }
        put_bytes(&mut out, &self.recording);
        packet::seal(out)
    }

    pub fn from_bytes(bytes: &[u8], codec: &InputCodec) -> Result<Self, FileError> {
        Self::read(&mut FORMAT.open(bytes)?.1, codec).filter(Self::is_consistent).ok_or(FileError::Damaged)
    }

    fn read(cursor: &mut Cursor<'_>, codec: &InputCodec) -> Option<Self> {
        let saved = Self {
            game_version: cursor.id()?,
            match_id: cursor.id()?,
            generation: cursor.number(MAX_TICK - 1)?,
            speed: cursor.number(MAX_SPEED.into()).filter(|&speed| speed > 0)? as u32,
            is_paused: cursor.flag()?,
            keyframe: Keyframe::read(cursor, codec)?,
            seats: (0..cursor.count(MAX_SEATS)?).map(|_| read_seat(cursor)).collect::<Option<_>>()?,
            recording: cursor.bytes(usize::MAX)?.to_vec(),
        };
        cursor.end().map(|()| saved)
    }

    /// Whether no two seats have one name, and the players are exactly the seats that are not spectators'.
    fn is_consistent(&self) -> bool {
        let (list, seats) = (&self.keyframe.list, &self.seats);
        let plays = |seat: &SavedSeat| seat.role != Role::Spectator;
        seats.iter().filter(|seat| plays(seat)).count() == list.players.len()
            && seats.iter().enumerate().all(|(index, seat)| {
                plays(seat) == list.position(&seat.name).is_some()
                    && seats[..index].iter().all(|earlier| earlier.name != seat.name)
            })
    }
}

fn read_seat(cursor: &mut Cursor<'_>) -> Option<SavedSeat> {
    let (name, role) = (cursor.name()?.into(), ROLES[cursor.count(ROLES.len() - 1)?]);
    let mut seat = SavedSeat { name, role, has_taken_over: cursor.flag()?, commands: Vec::new() };
    for _ in 0..cursor.number(u64::MAX)? {
        seat.commands.push(Command::read(cursor).filter(|command| decode_value(&command.bytes).is_some())?);
    }
    (role == Role::Local || !seat.has_taken_over).then_some(seat)
}
