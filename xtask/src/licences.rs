//! The licences of the crates that are compiled into wasm, gathered from the crates' own files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::{paths, process, setup};

const FILE: &str = "THIRD-PARTY-LICENSES.txt";
const PREFACE: &str = "The WebAssembly here contains the works below. It also contains parts of Rust's standard \
library,\nwhich is copyright The Rust Project Contributors, under MIT or Apache-2.0.\n";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    /// None for the workspace's own.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// Writes our licences into `folder`, and those of all that `packages` link, with every feature on.
pub fn write_to(folder: &Path, packages: &[&str]) -> Result<()> {
    // Many crates share one text.
    let mut works_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    let font = fs::read_to_string(paths::root().join("crates/vector/fonts/LICENSE-Inter.txt"))?;
    works_by_text.entry(font).or_default().insert("Inter, the built-in font (OFL-1.1)".to_owned());
    for package in linked(packages)? {
        let Package { name, version, license, .. } = &package;
        let license = license.as_deref().with_context(|| format!("{name} states no licence"))?;
        for text in texts(&package, license)? {
            works_by_text.entry(text).or_default().insert(format!("{name} {version} ({license})"));
        }
    }
    let sections = works_by_text.into_iter().map(|(text, works)| {
        format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), Vec::from_iter(works).join("\n"))
    });
    fs::write(folder.join(FILE), PREFACE.to_owned() + &sections.collect::<String>())?;
    for own in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(paths::root().join(own), folder.join(own))?;
    }
    Ok(())
}

fn linked(packages: &[&str]) -> Result<Vec<Package>> {
    let mut tree = process::cargo();
    tree.args(["tree", "--all-features", "--target", setup::WASM_TARGET, "--prefix=none"]);
    tree.arg("--edges=normal,no-proc-macro")
        .args(packages.iter().flat_map(|name| ["--package", name]));
    let tree = process::read(&mut tree)?;
    let is_linked = |Package { name, version, source, .. }: &Package| {
        source.is_some() && tree.lines().any(|line| line.starts_with(&format!("{name} v{version}")))
    };
    let mut metadata = process::cargo();
    metadata.args(["metadata", "--format-version=1", "--filter-platform", setup::WASM_TARGET]);
    let metadata: Metadata = serde_json::from_str(&process::read(metadata.arg("--all-features"))?)?;
    Ok(metadata.packages.into_iter().filter(is_linked).collect())
}

fn texts(package: &Package, license: &str) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if path.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|word| name.contains(word)) {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).trim().replace('\r', ""));
        }
    }
    if texts.is_empty() {
        let authors = package.authors.join(", ");
        texts.push(format!(
            "It ships no licence file. Its manifest states {license}. Authors: {authors}"
        ));
    }
    Ok(texts)
}
