//! The scenes by name. `benches/web/page/src/programs/catalog.ts` lists the same programs.

/// Those of `benches/scenes`, which every renderer draws. The rest are whole Canvas programs.
pub const SIMULATED: &[&str] =
    &["duel", "effects", "royale", "meteors", "scroll", "swarm", "swarm-100k", "chaos"];
/// Its vector art, which is new in every frame, and is drawn only natively.
pub const VECTOR: &[&str] = &[
    "line-chart",
    "line-chart-100k",
    "area-chart",
    "series",
    "counters",
    "linear-gradient",
    "radial-gradient",
    "curves",
    "map",
    "short-links",
    "long-links",
];
/// Its scenes with shadows and blurs.
pub const BLURRED: &[&str] = &["cards", "blurs"];
/// The habits whose few looks can be baked by hand.
pub const BAKED_HABITS: &[&str] =
    &["sprites", "svg", "glow", "sparks", "pins", "avatars", "filters"];
pub const OTHER_HABITS: &[&str] = &["graph", "trails", "polygons"];
pub const LEGACY: &[&str] = &["legacy"];
const LIBRARIES: &[&str] =
    &["konva", "fabric", "phaser", "chartjs", "leaflet-pan", "leaflet-live", "p5"];
/// Libraries of charts, graphs, physics and animation.
const MORE_LIBRARIES: &[&str] =
    &["echarts", "uplot", "cytoscape", "vis-network", "force-graph", "matter", "two", "paper"];
/// Inputs that are dear to record, to watch or to plan.
const HEAVY: &[&str] = &[
    "new-bitmaps",
    "thumbnail",
    "shared-atlas",
    "many-bitmaps",
    "sprites-and-bars",
    "read-after-draw",
    "scratch-stamps",
    "growing-path",
    "clipped-cells",
    "outline-clip",
    "new-colors",
    "new-strings",
    "new-font-sizes",
    "rem-fonts",
    "small-canvases",
    "turned-text",
];
/// Small marks, which cost an accelerated canvas little but their calls.
const CALLS: &[&str] = &["labels", "rings", "dots"];
/// Ordinary programs that are made to mislead the drop-in.
const AWKWARD: &[&str] = &["ticker", "pan-and-zoom", "streaks", "progress-bar", "radar"];

/// All the programs. Each list is measured in a heat of its own.
pub const PROGRAMS: [&[&str]; 8] =
    [BAKED_HABITS, OTHER_HABITS, LEGACY, LIBRARIES, MORE_LIBRARIES, HEAVY, CALLS, AWKWARD];

const GROUPS: [(&str, &[&[&str]]); 7] = [
    ("vector", &[VECTOR]),
    ("habits", &[BAKED_HABITS, OTHER_HABITS]),
    ("libraries", &[LIBRARIES]),
    ("more-libraries", &[MORE_LIBRARIES]),
    ("heavy", &[HEAVY]),
    ("calls", &[CALLS]),
    ("awkward", &[AWKWARD]),
];

/// The names of the scenes and of their groups.
pub fn names() -> Vec<&'static str> {
    let groups = GROUPS.map(|(name, _)| name);
    SIMULATED
        .iter()
        .chain(VECTOR)
        .chain(BLURRED)
        .copied()
        .chain(PROGRAMS.concat())
        .chain(groups)
        .collect()
}

/// Whether `name` is that of the scene or of its group.
pub fn is_called(scene: &str, name: &str) -> bool {
    let has_it = |lists: &[&[&str]]| lists.iter().any(|list| list.contains(&scene));
    name == scene || GROUPS.iter().any(|(group, lists)| *group == name && has_it(lists))
}
