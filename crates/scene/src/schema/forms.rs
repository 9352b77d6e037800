//! Each type has two forms. The compact one is what serde derives, which suits every format. The
//! readable one is version 1's JSON, and is used where a format says that it is for people.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, MapAccess};
use serde::{Deserializer, Serializer};
use serde_json::{Map, Value};

/// The form for people.
pub trait Readable: Sized {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
}

/// Chooses between [`Readable`] and the functions that `#[serde(remote = "Self")]` derives.
macro_rules! two_forms {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            #[inline]
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { self.write(to) } else { Self::serialize(self, to) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            #[inline]
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() { Self::read(from) } else { Self::deserialize(from) }
            }
        }
    )+};
}

/// The type of a record's field.
pub trait Field {
    fn is_given(&self) -> bool {
        true
    }
}

impl<T> Field for Option<T> {
    fn is_given(&self) -> bool {
        self.is_some()
    }
}

impl<T> Field for Vec<T> {}
impl Field for String {}

/// A struct whose readable form leaves out what is `None`. `skip_serializing_if` would do so in the
/// compact form too, which formats without field names could not read.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(remote = "Self", deny_unknown_fields)]
        pub struct $name {
            $(pub $field: $type,)+
        }

        impl $name {
            pub const FIELDS: &[&str] = &[$(stringify!($field)),+];
            /// Its name, and those of each field and its type.
            #[cfg(test)]
            pub const TYPES: (&str, &[(&str, &str)]) =
                (stringify!($name), &[$((stringify!($field), stringify!($type))),+]);
        }

        impl Readable for $name {
            fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                use crate::schema::forms::Field;

                let mut map = to.serialize_map(None)?;
                $(if self.$field.is_given() {
                    map.serialize_entry(stringify!($field), &self.$field)?;
                })+
                map.end()
            }

            fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                struct Fields;

                impl<'de> serde::de::Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        formatter.write_str("an object")
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<$name, A::Error> {
                        $name::deserialize(serde::de::value::MapAccessDeserializer::new(map))
                    }
                }

                // Only from an object, where the derived code would take an array too.
                from.deserialize_map(Fields)
            }
        }

        two_forms!($name);
    };
}

/// An enum of records, whose readable form names the variant in a field beside the record's own.
macro_rules! tagged {
    ($(#[$meta:meta])* $name:ident by $tag:tt { $($variant:ident($record:ty),)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(remote = "Self")]
        pub enum $name {
            $($variant($record),)+
        }

        const _: () = {
            use crate::schema::forms::{TagFirst, Tagged};

            #[derive(Serialize)]
            #[serde(tag = $tag, rename_all = "lowercase")]
            enum Written<'a> {
                $($variant(&'a $record),)+
            }

            #[derive(Deserialize)]
            #[serde(rename = $tag, rename_all = "lowercase")]
            pub enum Variant {
                $($variant,)+
            }

            impl Tagged for $name {
                const TAG: &str = $tag;
                type Variant = Variant;

                fn read_as<'de, D: Deserializer<'de>>(it: Variant, rest: D) -> Result<Self, D::Error> {
                    match it {
                        $(Variant::$variant => Deserialize::deserialize(rest).map(Self::$variant),)+
                    }
                }
            }

            impl Readable for $name {
                fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    match self {
                        $(Self::$variant(record) => Written::$variant(record).serialize(to),)+
                    }
                }

                fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    from.deserialize_map(TagFirst(std::marker::PhantomData))
                }
            }
        };

        two_forms!($name);
    };
}

pub(super) use {record, tagged, two_forms};

pub trait Tagged: Sized {
    const TAG: &str;
    type Variant: DeserializeOwned;

    fn read_as<'de, D: Deserializer<'de>>(it: Self::Variant, rest: D) -> Result<Self, D::Error>;
}

/// Reads as `#[serde(tag)]` does. That copies every object first, so its errors have no place;
/// this copies one only if its tag comes late.
pub struct TagFirst<T>(pub PhantomData<T>);

impl<'de, T: Tagged> de::Visitor<'de> for TagFirst<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let mut copied = Map::new();
        while let Some(key) = fields.next_key::<String>()? {
            if key != T::TAG {
                copied.insert(key, fields.next_value()?);
                continue;
            }
            let variant = fields.next_value()?;
            if copied.is_empty() {
                return T::read_as(variant, MapAccessDeserializer::new(fields));
            }
            while let Some((key, value)) = fields.next_entry()? {
                copied.insert(key, value);
            }
            return T::read_as(variant, Value::Object(copied)).map_err(de::Error::custom);
        }
        Err(de::Error::missing_field(T::TAG))
    }
}
