//! What cargo's own commands do at the root of a checkout.

use serde_json::Value;
use xtask::process;

#[test]
fn a_bare_cargo_run_starts_the_command() {
    let metadata =
        process::read(process::cargo().args(["metadata", "--no-deps", "--format-version=1"]));
    let metadata: Value = serde_json::from_str(&metadata.unwrap()).unwrap();
    let [packages, defaults] =
        ["packages", "workspace_default_members"].map(|key| metadata[key].as_array().unwrap());
    let chosen = packages.iter().filter(|package| defaults.contains(&package["id"]));
    let runs: Vec<_> = chosen.filter_map(|package| package["default_run"].as_str()).collect();
    assert_eq!(runs, ["prebake"]);
}
