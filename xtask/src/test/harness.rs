//! Shows that a browser test can fail: the other suites are worth nothing otherwise.

use anyhow::{Result, bail, ensure};

use super::{Outcome, run_tests};
use crate::browser::{Launch, Mode};
use crate::server::Site;

pub(super) fn run(mode: Mode, site: &Site) -> Result<Vec<Outcome>> {
    Ok(vec![
        Outcome::new("a test that throws fails", throwing_test(mode, site)),
        Outcome::new("a page that throws fails", throwing_page(mode, site)),
    ])
}

fn throwing_test(mode: Mode, site: &Site) -> Result<()> {
    let outcomes = run_tests(mode, site, "tests.html")?;
    let errors: Vec<_> = outcomes.iter().map(|outcome| outcome.error.as_deref()).collect();
    ensure!(errors == [None, Some("Error: on purpose")], "the page reported {errors:?}");
    Ok(())
}

/// Goes by way of DevTools, to cover that way of opening a page too.
fn throwing_page(mode: Mode, site: &Site) -> Result<()> {
    match Launch::new(mode).slowdown(2.0).run(site, "throws.html") {
        Err(error) if error.to_string().contains("on purpose") => Ok(()),
        Err(error) => Err(error),
        Ok(result) => bail!("the run ended with {result}"),
    }
}
