//! The scenes by name. `benches/web/page/src/programs/catalog.ts` lists the same programs.

/// Those of `benches/scenes`, which every renderer draws. The rest are whole Canvas programs.
pub const SIMULATED: &[&str] =
    &["duel", "effects", "royale", "meteors", "scroll", "swarm", "swarm-100k", "chaos"];
/// The habits whose few looks can be baked by hand.
pub const BAKED_HABITS: &[&str] =
    &["sprites", "svg", "glow", "sparks", "pins", "avatars", "filters"];
pub const OTHER_HABITS: &[&str] = &["graph", "trails", "polygons"];
pub const LEGACY: &[&str] = &["legacy"];
pub const LIBRARIES: &[&str] =
    &["konva", "fabric", "phaser", "chartjs", "leaflet-pan", "leaflet-live", "p5"];

const GROUPS: [(&str, &[&[&str]]); 2] =
    [("habits", &[BAKED_HABITS, OTHER_HABITS]), ("libraries", &[LIBRARIES])];

/// The names of the scenes and of their groups.
pub fn names() -> Vec<&'static str> {
    let groups = GROUPS.map(|(name, _)| name);
    [SIMULATED, BAKED_HABITS, OTHER_HABITS, LEGACY, LIBRARIES, &groups].concat()
}

/// Whether `name` is that of the scene or of its group.
pub fn is_called(scene: &str, name: &str) -> bool {
    let has_it = |lists: &[&[&str]]| lists.iter().any(|list| list.contains(&scene));
    name == scene || GROUPS.iter().any(|(group, lists)| *group == name && has_it(lists))
}
