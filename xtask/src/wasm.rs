//! Builds a crate of the workspace into an ES module and its wasm.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::{process, setup};

/// What to build. The package's library must be a `cdylib`.
#[derive(Clone, Debug)]
pub struct Build {
    package: String,
    profile: String,
    features: Vec<String>,
    default_features: bool,
    name: Option<String>,
    published: bool,
}

impl Build {
    /// The package in the `dev` profile, with its default features.
    pub fn new(package: &str) -> Self {
        Self {
            package: package.to_owned(),
            profile: "dev".to_owned(),
            features: Vec::new(),
            default_features: true,
            name: None,
            published: false,
        }
    }

    /// Chooses the cargo profile. Each one compiles all dependencies anew.
    pub fn profile(mut self, profile: &str) -> Self {
        self.profile = profile.to_owned();
        self
    }

    /// Adds features.
    pub fn features(mut self, features: &[&str]) -> Self {
        self.features.extend(features.iter().map(|&feature| feature.to_owned()));
        self
    }

    /// Leaves the default features out.
    pub fn no_default_features(mut self) -> Self {
        self.default_features = false;
        self
    }

    /// Names the output `NAME.js` and `NAME_bg.wasm`, rather than after the library.
    pub fn name(mut self, name: &str) -> Self {
        self.name = Some(name.to_owned());
        self
    }

    /// Drops the function names that stack traces and profilers show, for a smaller download, unless
    /// `PREBAKE_WASM_NAMES` is set.
    pub fn published(mut self) -> Self {
        self.published = std::env::var_os("PREBAKE_WASM_NAMES").is_none();
        self
    }

    /// Builds, and writes the module, its types and its wasm into `folder`.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(self.compile()?).web(true)?.typescript(true);
        bindgen.omit_default_module_path(false);
        bindgen.remove_name_section(self.published).remove_producers_section(self.published);
        if let Some(name) = &self.name {
            bindgen.out_name(name);
        }
        bindgen.generate(folder).with_context(|| format!("cannot bind {}", self.package))
    }

    fn compile(&self) -> Result<PathBuf> {
        let mut cargo = setup::wasm_cargo("build")?;
        cargo.args(["--lib", "--package", &self.package, "--profile", &self.profile]);
        cargo.args(["--features", &self.features.join(",")]);
        cargo.args((!self.default_features).then_some("--no-default-features"));
        let messages = process::read(cargo.arg("--message-format=json-render-diagnostics"))?;
        // The package asked for is the last to be built.
        let module = messages.lines().rev().find_map(|line| {
            let message: Value = serde_json::from_str(line).ok()?;
            let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
            files.find(|file| file.ends_with(".wasm")).map(PathBuf::from)
        });
        module.with_context(|| format!("{} made no wasm: is it a cdylib?", self.package))
    }
}
