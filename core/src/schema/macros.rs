//! The macros that declare. Each gives the Rust type, its table, its [`Value`](super::Value), its bytes and serde.

/// Declares a struct with public fields. A field is its documentation and then
///
/// ```text
/// name: Type = default, rule, rule(argument);
/// ```
///
/// where the rules are the `const` methods of [`Field`](super::Field). The order is that of the bytes. A field
/// of a simple type also gets a builder method.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])*
            $field:ident: $type:ident $(<$inner:tt>)? = $default:expr $(, $rule:ident $(($($argument:expr),*))?)*;
        )*}
    ) => {
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type $(<$inner>)?,)*
        }

        impl $name {
            $($crate::schema::macros::setter!($field: $type $(<$inner>)?);)*
        }

        $crate::schema::macros::serde_by_table!($name);

        const _: () = {
            use $crate::schema::bytes::{Read, Reader, read_field};
            use $crate::schema::walk::{Coding, Sink, Walk, walk_field};
            use $crate::schema::macros::{field, part};
            use $crate::schema::{Declared, Field, Record, Type, Value};

            #[allow(non_camel_case_types)]
            enum Index { $($field),* }

            impl Record for $name {
                const FIELDS: &'static [Field] = &[$(
                    field!($field, [$($doc)*], $type $(<$inner>)?, $default) $(.$rule($($($argument),*)?))*
                ),*];
                const DEFAULT: Self = Self { $($field: $default),* };
            }

            // A constant would be copied into every table that refers to it.
            static TABLE: Type = Type::Record(stringify!($name), $name::FIELDS);

            impl Declared for $name {
                const TYPE: &'static Type = &TABLE;

                fn blank() -> Self {
                    <Self as Record>::DEFAULT
                }
            }

            impl Value for $name {
                fn part(&self, index: usize) -> &dyn Value {
                    part!(index, $(&self.$field),*)
                }

                fn part_mut(&mut self, index: usize) -> &mut dyn Value {
                    part!(index, $(&mut self.$field),*)
                }
            }

            impl Walk for $name {
                #[inline(always)]
                fn walk(&self, sink: &mut impl Sink) {
                    $(
                        let coding = const { Coding::of(&$name::FIELDS[Index::$field as usize]) };
                        walk_field(sink, coding, &self.$field, || $default);
                    )*
                }
            }

            impl Read for $name {
                fn read(reader: &mut Reader<'_>) -> Self {
                    Self {$(
                        $field: read_field(reader, const { $name::FIELDS[Index::$field as usize].since }, || $default)
                    ),*}
                }
            }
        };
    };
}

/// Declares a definition and its settings: the run of its fields that a world keeps just as they are given,
/// and that can be read back and edited in play. They are fields of both structs. See [`record!`].
macro_rules! definition {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($before:tt)* }

        $(#[$settings_attribute:meta])*
        with pub struct $settings:ident { $($shared:tt)* }

        $(and { $($after:tt)* })?
    ) => {
        $crate::schema::macros::record! {
            $(#[$attribute])*
            pub struct $name { $($before)* $($shared)* $($($after)*)? }
        }

        $crate::schema::macros::record! {
            $(#[$settings_attribute])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct $settings { $($shared)* }
        }

        impl Default for $settings {
            fn default() -> Self {
                $crate::schema::Record::DEFAULT
            }
        }

        $crate::schema::macros::conversions!($name, $settings, $($shared)*);
    };
}

macro_rules! conversions {
    ($name:ident, $settings:ident, $(
        $(#[doc = $doc:literal])* $field:ident: $type:ty = $default:expr $(, $rule:expr)*;
    )*) => {
        impl $name {
            /// Those of its fields that can be read back from a world as they were given.
            pub fn settings(&self) -> $settings {
                $settings { $($field: self.$field),* }
            }

            /// Replaces those fields.
            #[must_use]
            pub fn with_settings(self, settings: $settings) -> Self {
                Self { $($field: settings.$field,)* ..self }
            }
        }
    };
}

/// Declares an enum. A variant is its documentation and then
///
/// ```text
/// Name { field: Type, field: Type = default; rule(argument) } = tag, rule(argument);
/// ```
///
/// where a field's rules are the `const` methods of [`Field`](super::Field), and a variant's those of
/// [`Variant`](super::Variant). Tags are part of the bytes, and count up from 0.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {$(
            $(#[doc = $doc:literal])*
            $variant:ident $({$(
                $(#[doc = $field_doc:literal])*
                $field:ident: $type:ty $(= $default:expr)? $(; $field_rule:ident($($field_argument:expr),*))*
            ),* $(,)?})? = $tag:literal $(, $rule:ident $(($($argument:expr),*))?)*;
        )*}
    ) => {
        $(#[$attribute])*
        pub enum $name {$(
            $(#[doc = $doc])*
            $variant $({ $($(#[doc = $field_doc])* $field: $type),* })?,
        )*}

        $crate::schema::macros::serde_by_table!($name);

        const _: () = {
            use $crate::schema::bytes::{Read, Reader};
            use $crate::schema::walk::{Kind, Sink, Walk};
            #[allow(unused_imports, reason = "an enum may have no fields")]
            use $crate::schema::macros::{camel, field, part};
            use $crate::schema::{Declared, Type, Value, Variant};

            let mut count = 0;
            $(assert!($tag == count, "tags count up from 0"); count += 1;)*
            _ = count;

            const VARIANTS: &[Variant] = &[$(
                Variant::new(camel!($variant), concat!($($doc, "\n"),*), const { &[$($(
                    field!($field, [$($field_doc)*], $type $(, $default)?) $(.$field_rule($($field_argument),*))*
                ),*)?] }) $(.$rule($($($argument),*)?))*
            ),*];

            static TABLE: Type = Type::Choice(stringify!($name), VARIANTS);

            fn blank(tag: i64) -> $name {
                match tag {
                    $($tag => $name::$variant { $($($field: field!(blank $($default)?)),*)? },)*
                    _ => blank(0),
                }
            }

            impl Declared for $name {
                const TYPE: &'static Type = &TABLE;

                fn blank() -> Self {
                    blank(0)
                }
            }

            impl Value for $name {
                fn number(&self) -> i64 {
                    match self { $(Self::$variant { .. } => $tag),* }
                }

                fn set_number(&mut self, tag: i64) {
                    *self = blank(tag);
                }

                fn part(&self, index: usize) -> &dyn Value {
                    match self { $(Self::$variant { $($($field),*)? } => part!(index, $($($field),*)?)),* }
                }

                fn part_mut(&mut self, index: usize) -> &mut dyn Value {
                    match self { $(Self::$variant { $($($field),*)? } => part!(index, $($($field),*)?)),* }
                }
            }

            impl Walk for $name {
                fn walk(&self, sink: &mut impl Sink) {
                    sink.choice(Self::TYPE, self, |sink| {
                        sink.number(Kind::Variant(TABLE.variants()[self.number() as usize].key), self.number());
                        match self {$(
                            Self::$variant { $($($field),*)? } => {
                                $($(sink.labelled($crate::schema::walk::Label::Field(camel!($field), None), $field);)*)?
                            }
                        )*}
                    });
                }
            }

            impl Read for $name {
                fn read(reader: &mut Reader<'_>) -> Self {
                    let mut value = blank(0);
                    $crate::schema::bytes::by_table::read(reader, Self::TYPE, &mut value);
                    value
                }
            }
        };
    };
}

/// Implements serde's traits for a declared type.
macro_rules! serde_by_table {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::schema::serde::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::schema::serde::deserialize(deserializer)
            }
        }
    };
}

/// The row of a field, before its rules. Or with `blank`, its value before it is read.
macro_rules! field {
    (blank) => { $crate::schema::Declared::blank() };
    (blank $default:expr) => { $default };
    (@default $type:ty) => { None };
    (@default $type:ty, $default:expr) => {{
        const DEFAULT: &$type = &$default;
        Some(DEFAULT)
    }};
    ($name:ident, [$($doc:literal)*], $type:ty $(, $default:expr)?) => {{
        const WORDS: [u8; stringify!($name).len()] = $crate::schema::spaced(stringify!($name));
        let Ok(words) = str::from_utf8(&WORDS) else { unreachable!() };
        $crate::schema::Field::new(
            [$crate::schema::macros::camel!($name), words, concat!($($doc, "\n"),*)],
            <$type as $crate::schema::Declared>::TYPE,
            $crate::schema::macros::field!(@default $type $(, $default)?),
        )
    }};
}

/// A name in camel case, as a constant.
macro_rules! camel {
    ($name:ident) => {
        const {
            const NAME: &str = stringify!($name);
            const CAMEL: [u8; $crate::schema::camel_length(NAME)] = $crate::schema::camel_case(NAME);
            let Ok(camel) = str::from_utf8(&CAMEL) else { unreachable!() };
            camel
        }
    };
}

/// Returns the part at `$index`. The comparisons compile to a jump table.
macro_rules! part {
    ($index:ident, $($part:expr),*) => {{
        let mut _places = 0usize..;
        $(if _places.next() == Some($index) {
            return $part;
        })*
        _ = $index;
        $crate::schema::no_such_part()
    }};
}

/// The builder method of a field, if its type is simple.
macro_rules! setter {
    ($field:ident: Option<u32>) => { $crate::schema::macros::setter!($field(u32) Some($field)); };
    ($field:ident: Option<Fx>) => { $crate::schema::macros::setter!($field(impl Into<Fx>) Some($field.into())); };
    ($field:ident: Option<Vec2>) => { $crate::schema::macros::setter!($field(impl Into<Vec2>) Some($field.into())); };
    ($field:ident: Option<String>) => { $crate::schema::macros::setter!($field(impl Into<String>) Some($field.into())); };
    ($field:ident: Fx) => { $crate::schema::macros::setter!($field(impl Into<Fx>) $field.into()); };
    ($field:ident: Vec2) => { $crate::schema::macros::setter!($field(impl Into<Vec2>) $field.into()); };
    ($field:ident: bool) => { $crate::schema::macros::setter!($field(bool) $field); };
    ($field:ident: i32) => { $crate::schema::macros::setter!($field(i32) $field); };
    ($field:ident: u32) => { $crate::schema::macros::setter!($field(u32) $field); };
    ($field:ident: u64) => { $crate::schema::macros::setter!($field(u64) $field); };
    ($field:ident: $other:ty) => {};
    ($field:ident($argument:ty) $value:expr) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $argument) -> Self {
            self.$field = $value;
            self
        }
    };
}

pub(crate) use {camel, choice, conversions, definition, field, part, record, serde_by_table, setter};
