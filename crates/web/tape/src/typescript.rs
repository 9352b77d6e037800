//! The table, as TypeScript. Its comments stay here.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};

/// A module, a declaration at a time.
pub(crate) struct Module(pub String);

impl Module {
    /// The members are written out already, some with values.
    pub fn codes(&mut self, name: &str, members: &[&str]) {
        self.0 += &format!("export const enum {name} {{ {} }}\n", members.join(", "));
    }

    pub fn flags(&mut self, name: &str, flags: &[&str]) {
        let member =
            |(bit, flag): (usize, &&str)| format!("{} = {}", flag.to_upper_camel_case(), 1 << bit);
        let members: Vec<_> = flags.iter().enumerate().map(member).collect();
        self.codes(name, &[&members.join(", ")]);
    }

    /// `NameAt.Field` is the place of a field, and `NameAt.End` the record's length.
    pub fn record(&mut self, name: &str, fields: &[&str]) {
        let places: Vec<_> =
            fields.iter().chain(&["end"]).map(|it| it.to_upper_camel_case()).collect();
        self.codes(&format!("{name}At"), &[&places.join(", ")]);
    }

    /// `NAME` is the keys, in order.
    pub fn object(&mut self, name: &str, keys: &[&str]) {
        self.strings(&name.to_shouty_snake_case(), keys, str::to_lower_camel_case);
    }

    pub fn words(&mut self, name: &str, variants: &[&str]) {
        self.strings(name, variants, str::to_kebab_case);
    }

    pub fn strings(&mut self, name: &str, all: &[&str], spell: fn(&str) -> String) {
        let spelled: Vec<_> = all.iter().map(|it| spell(it)).collect();
        self.0 += &format!("export const {name} = {spelled:?} as const;\n");
    }
}

macro_rules! table {
    (codes { $($(#[$codes_doc:meta])* $codes:ident {
         $($(#[$code_doc:meta])* $code:ident $(= $value:literal)?,)+
     })+ }
     steps { $($(#[$step_doc:meta])* $step:ident($operands:ident),)+ }
     flags { $($(#[$flags_doc:meta])* $flags:ident { $($(#[$flag_doc:meta])* $flag:ident,)+ })+ }
     records { $($(#[$record_doc:meta])* $record:ident { $($(#[$field_doc:meta])* $field:ident,)* })+ }
     objects { $($(#[$object_doc:meta])* $object:ident { $($(#[$key_doc:meta])* $key:ident,)+ })+ }
     words { $($words:ident: $enum:ident { $($word:ident,)+ })+ }
     prices { $($price:ident,)+ }) => {
        /// The source of `layout.ts`.
        pub fn typescript() -> String {
            let mut module = Module("// Made from the table in crates/web/tape.\n".to_owned());
            $(module.codes(stringify!($codes), &[$(stringify!($code $(= $value)?)),+]);)+
            module.codes("Step", &[$(stringify!($step)),+]);
            $(module.flags(stringify!($flags), &[$(stringify!($flag)),+]);)+
            $(module.record(stringify!($record), &[$(stringify!($field)),*]);)+
            $(module.object(stringify!($object), &[$(stringify!($key)),+]);)+
            $(module.words(stringify!($words), &[$(stringify!($word)),+]);)+
            module.strings("PRICES", &[$(stringify!($price)),+], str::to_owned);
            // How many numbers follow the code of each step.
            let arities = [$(concat!(stringify!($operands), "At.End")),+].join(", ");
            module.0 + &format!("export const ARITY: readonly number[] = [{arities}];\n")
        }
    };
}

pub(crate) use table;
