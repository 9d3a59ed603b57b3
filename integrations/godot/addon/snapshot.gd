class_name IsostepSnapshot
extends RefCounted
## An [IsostepWorld2D] at one tick: its physics, its spawned nodes and its rollback properties.

## What the world restores.
var state: IsostepState


## Reads what [method to_bytes] wrote, on any machine. It is null if the bytes are damaged.
static func from_bytes(bytes: PackedByteArray) -> IsostepSnapshot:
	return of_state(IsostepNative.read_state(bytes))


## Wraps a state, unless that is null.
static func of_state(saved: IsostepState) -> IsostepSnapshot:
	if not saved:
		return null
	var snapshot := IsostepSnapshot.new()
	snapshot.state = saved
	return snapshot


## For a file or another machine.
func to_bytes() -> PackedByteArray:
	return state.to_bytes()


## The tick at which it was taken.
func get_tick() -> int:
	return state.tick()


## A digest that is the same on every machine.
func get_checksum() -> int:
	return state.checksum()


## A line for each field that differs from another snapshot's.
func diff(other: IsostepSnapshot) -> PackedStringArray:
	return state.diff(other.state)
