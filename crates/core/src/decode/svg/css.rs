//! Rewrites the CSS that usvg does not read, and would paint black: custom properties, `light-dark()`,
//! and the colour functions of CSS Color 4.

use std::cell::Cell;
use std::collections::HashMap;

use resvg::usvg::roxmltree::Node;

use crate::Color;
use crate::decode::Warnings;

/// Custom properties may refer to each other in a circle, or each to many others.
const MAX_NESTING: u32 = 16;
const MAX_SUBSTITUTED_BYTES: usize = 1 << 24;

/// Values of a colour property that are not colours, and that usvg knows.
const KEYWORDS: [&str; 6] =
    ["", "none", "inherit", "currentcolor", "context-fill", "context-stroke"];

pub(super) fn takes_color(property: &str) -> bool {
    matches!(
        property,
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color"
    )
}

pub(super) struct Rewriter<'a> {
    /// Each custom property of the style sheets, and whether a later rule gives it another value.
    custom: HashMap<String, (String, bool)>,
    substituted_bytes: Cell<usize>,
    warnings: &'a Warnings,
}

impl<'a> Rewriter<'a> {
    pub fn new<'s>(sheets: impl Iterator<Item = &'s str>, warnings: &'a Warnings) -> Self {
        let mut custom = HashMap::new();
        for sheet in sheets.map(without_comments) {
            for (name, value) in custom_properties(&sheet) {
                let (first, varies) =
                    custom.entry(name.to_owned()).or_insert((value.to_owned(), false));
                *varies |= first != value;
            }
        }
        Self { custom, substituted_bytes: Cell::new(0), warnings }
    }

    /// A style sheet or a `style` attribute, less its custom properties, at which usvg would stop reading.
    pub fn declarations(&self, css: &str, element: Node<'_, '_>) -> String {
        let css = without_comments(css);
        let rewrite = |(piece, end): (&str, &str)| match piece.split_once(':') {
            // What comes before a brace is a selector.
            Some((name, _)) if end != "{" && name.trim().starts_with("--") => end.replace(';', ""),
            Some((name, value)) if end != "{" => {
                let (value, priority) =
                    value.split_at(value.rfind("!important").unwrap_or(value.len()));
                format!("{name}:{}{priority}{end}", self.value(name.trim(), value, element))
            }
            _ => format!("{piece}{end}"),
        };
        split(&css, b";{}").map(rewrite).collect()
    }

    pub fn value(&self, property: &str, value: &str, element: Node<'_, '_>) -> String {
        let substituted = self.substitute(value, element, MAX_NESTING);
        let is_animation =
            element.tag_name().name().starts_with("animate") || element.has_tag_name("set");
        let rewritten = match takes_color(property) && !is_animation {
            true => substituted.and_then(|value| legacy_color(&value)),
            false => substituted,
        };
        rewritten.unwrap_or_else(|| {
            let (property, quoted) = (Warnings::quote(property), Warnings::quote(value.trim()));
            self.warnings
                .add(format!("the SVG's {property} of {quoted} is not understood, and is ignored"));
            value.to_owned()
        })
    }

    /// `value` with each `var()` replaced, unless one has neither a value nor a fallback.
    fn substitute(&self, mut value: &str, element: Node<'_, '_>, nesting: u32) -> Option<String> {
        let mut done = String::new();
        while let Some((before, rest)) = value.split_once("var(") {
            let (arguments, end) = split(rest, b")").next()?;
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(a, b)| (a, Some(b)));
            let found = self.custom_property(name.trim(), element);
            let found = found.as_deref().or(fallback)?;
            self.substituted_bytes.update(|bytes| bytes.saturating_add(found.len()));
            if self.substituted_bytes.get() > MAX_SUBSTITUTED_BYTES {
                return None;
            }
            done.extend([before, &self.substitute(found, element, nesting.checked_sub(1)?)?]);
            value = &rest[arguments.len() + end.len()..];
        }
        Some(done + value)
    }

    /// The value in the nearest `style` attribute, or else the first in any sheet, whatever its selector.
    fn custom_property(&self, name: &str, element: Node<'_, '_>) -> Option<String> {
        let mut styles = element.ancestors().filter_map(|node| node.attribute("style"));
        let inline =
            styles.find_map(|style| custom_properties(style).filter(|it| it.0 == name).last());
        inline.map(|(_, value)| value.to_owned()).or_else(|| {
            let (value, varies) = self.custom.get(name)?;
            if *varies {
                let name = Warnings::quote(name);
                self.warnings
                    .add(format!("the SVG gives {name} several values, and the first is used"));
            }
            Some(value.clone())
        })
    }
}

/// A paint as usvg reads it, unless it is not one.
fn legacy_color(paint: &str) -> Option<String> {
    let lowercase = paint.trim().to_ascii_lowercase();
    let light = lowercase.strip_prefix("light-dark(").and_then(|both| split(both, b",").next());
    let color = light.map_or(&*lowercase, |(light, _)| light.trim());
    if light.is_none()
        && (KEYWORDS.contains(&color) || color.starts_with("url(") || color.contains("icc-color"))
    {
        return Some(paint.to_owned());
    }
    let Color { r, g, b, a } = color.parse().ok()?;
    let rgba = [r, g, b, a].map(|value| (value * 255.0).round() as u8);
    let is_legacy = light.is_none() && (!color.contains('(') || color.contains(','));
    Some(if is_legacy { paint.to_owned() } else { format!("#{:08x}", u32::from_be_bytes(rgba)) })
}

fn custom_properties(css: &str) -> impl Iterator<Item = (&str, &str)> {
    let declarations = split(css, b";{}").filter_map(|(piece, _)| piece.trim().split_once(':'));
    declarations
        .filter(|(name, _)| name.starts_with("--"))
        .map(|(name, value)| (name.trim(), value.trim()))
}

/// Parts `css` at each of `separators` that is outside parentheses. Each piece comes with what ended it.
fn split<'t>(
    mut css: &'t str,
    separators: &'static [u8],
) -> impl Iterator<Item = (&'t str, &'t str)> {
    std::iter::from_fn(move || {
        let mut depth = 0_usize;
        let end = css.bytes().position(|byte| {
            let is_end = depth == 0 && separators.contains(&byte);
            depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
            is_end
        });
        let (piece, rest) = css.split_at(end.unwrap_or(css.len()));
        let (separator, rest) = rest.split_at(rest.len().min(1));
        (!std::mem::replace(&mut css, rest).is_empty()).then_some((piece, separator))
    })
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}
