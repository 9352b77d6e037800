//! The numbers on the drop-in's tape. The TypeScript's `drop-in/record/layout.ts` describes them.

pub mod code {
    pub const SKIP: u32 = 0;
    pub const OPEN: u32 = 1;
    pub const CLOSE: u32 = 2;
    pub const IMAGE: u32 = 3;
    pub const RECT: u32 = 4;
    pub const PATH: u32 = 5;
    pub const PATH_OBJECT: u32 = 6;
    pub const TEXT: u32 = 7;
}

pub mod flag {
    pub const FILL: u32 = 1;
    pub const STROKE: u32 = 1 << 1;
    pub const CLEAR: u32 = 1 << 2;
    pub const CLIP: u32 = 1 << 3;
    pub const EVEN_ODD: u32 = 1 << 4;
    pub const SHADOW: u32 = 1 << 5;
    pub const FILTER: u32 = 1 << 6;
    pub const OWN_MIX: u32 = 1 << 7;
    pub const FOREIGN_BLEND: u32 = 1 << 8;
    pub const UNKEYED: u32 = 1 << 9;
    pub const UNBOUNDED: u32 = 1 << 10;
}

pub mod step {
    pub const MOVE: u32 = 0;
    pub const LINE: u32 = 1;
    pub const QUAD: u32 = 2;
    pub const CUBIC: u32 = 3;
    pub const CLOSE: u32 = 4;
    pub const ELLIPSE: u32 = 5;
    pub const ARC_TO: u32 = 6;
    pub const RECT: u32 = 7;
    pub const ROUND_RECT: u32 = 8;
    pub const MATRIX: u32 = 9;
}

/// The terms on which a context is lent.
pub mod term {
    pub const INTACT: u32 = 1;
    pub const BEGINS_FRAME: u32 = 1 << 1;
    pub const IN_SOFTWARE: u32 = 1 << 2;
    pub const KEEPS_PATH: u32 = 1 << 3;
}
