//! The table, as Rust.

/// Numbers in a fixed order, each with a name.
pub trait Record: Sized {
    const LENGTH: usize;

    /// The record at the start of `numbers`, and what follows it.
    fn split(numbers: &[f64]) -> Option<(Self, &[f64])>;

    fn write(self, to: &mut Vec<f64>);
}

macro_rules! table {
    (codes { $($(#[$codes_doc:meta])* $codes:ident $code_list:tt)+ }
     steps { $($(#[$step_doc:meta])* $step:ident($operands:ident),)+ }
     flags { $($(#[$flags_doc:meta])* $flags:ident { $($(#[$flag_doc:meta])* $flag:ident,)+ })+ }
     records { $($(#[$record_doc:meta])* $record:ident $fields:tt)+ }
     objects { $($(#[$object_doc:meta])* $object:ident $keys:tt)+ }
     words { $($words:ident: $enum:ident { $($word:ident,)+ })+ }
     prices { $($price:ident,)+ }) => {
        $(output::table!(@codes $(#[$codes_doc])* $codes $code_list);)+
        output::table!(@codes Step { $($(#[$step_doc])* $step,)+ });
        $(output::table!(@record $(#[$record_doc])* $record $fields);)+
        $(output::table!(@record $(#[$object_doc])* $object $keys);)+
        $(
            $(#[$flags_doc])*
            pub enum $flags {}

            const _: () = {
                #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only counts")]
                enum Bit { $($flag,)+ }

                impl $flags {
                    $($(#[$flag_doc])* pub const $flag: u32 = 1 << Bit::$flag as u32;)+
                }
            };
        )+
        $(pub const $words: &[prebake_core::$enum] = &[$(prebake_core::$enum::$word),+];)+

        pub fn prices(
            profile: &mut prebake_core::CostProfile,
        ) -> impl Iterator<Item = &mut prebake_core::Cost> {
            [$(&mut profile.$price),+].into_iter()
        }
    };
    (@codes $(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $code:ident $(= $value:literal)?,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$meta])* $code $(= $value)?,)+
        }

        impl $name {
            #[inline]
            pub fn of(number: f64) -> Option<Self> {
                match number as i32 {
                    $(code if code == Self::$code as i32 => Some(Self::$code),)+
                    _ => None,
                }
            }
        }
    };
    (@record $(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name {
            $($(#[$meta])* pub $field: f64,)*
        }

        impl Record for $name {
            const LENGTH: usize = <[&str]>::len(&[$(stringify!($field)),*]);

            #[inline(always)]
            fn split(numbers: &[f64]) -> Option<(Self, &[f64])> {
                let (&[$($field),*], rest) = numbers.split_first_chunk()?;
                Some((Self { $($field),* }, rest))
            }

            fn write(self, to: &mut Vec<f64>) {
                to.extend_from_slice(&[$(self.$field),*]);
            }
        }
    };
}

pub(crate) use table;
