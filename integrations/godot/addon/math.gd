class_name IsostepMath
extends RefCounted
## Maths that gives the same bits on every machine, for use in a tick.
##
## Godot's own sine, power and logarithm come from the operating system, and their last digit
## differs. So do the [Vector2] methods that use them, such as [method Vector2.rotated]. Arithmetic,
## [method @GlobalScope.sqrt] and [method Vector2.normalized] are safe as they are.


## The sine of an angle in radians.
static func sin(x: float) -> float:
	return IsostepNative.math("sin", x, 0)


## The cosine of an angle in radians.
static func cos(x: float) -> float:
	return IsostepNative.math("cos", x, 0)


## The tangent of an angle in radians.
static func tan(x: float) -> float:
	return IsostepNative.math("tan", x, 0)


## The angle that has this sine.
static func asin(x: float) -> float:
	return IsostepNative.math("asin", x, 0)


## The angle that has this cosine.
static func acos(x: float) -> float:
	return IsostepNative.math("acos", x, 0)


## The number e to this power.
static func exp(x: float) -> float:
	return IsostepNative.math("exp", x, 0)


## The natural logarithm.
static func log(x: float) -> float:
	return IsostepNative.math("log", x, 0)


## The angle of the direction (x, y).
static func atan2(y: float, x: float) -> float:
	return IsostepNative.math("atan2", y, x)


## One number to the power of another.
static func pow(base: float, exponent: float) -> float:
	return IsostepNative.math("pow", base, exponent)


## Replaces [method Vector2.angle].
static func angle(vector: Vector2) -> float:
	return IsostepMath.atan2(vector.y, vector.x)


## Replaces [method Vector2.from_angle].
static func from_angle(radians: float) -> Vector2:
	return Vector2(IsostepMath.cos(radians), IsostepMath.sin(radians))


## Replaces [method Vector2.rotated].
static func rotated(vector: Vector2, radians: float) -> Vector2:
	var turn := from_angle(radians)
	return turn * vector.x + Vector2(-turn.y, turn.x) * vector.y
