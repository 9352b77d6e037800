//! Readies an SVG's text for usvg: its styles are rewritten, and what usvg would drop is reported.

use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Error, Node, ParsingOptions};

use super::css::{self, Rewriter};
use crate::decode::Warnings;

pub(super) fn prepare(svg: &str, warnings: &Warnings) -> Result<String, Error> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(svg, options)?;
    let sheets = || document.descendants().filter(|node| node.has_tag_name("style"));
    let rewriter = Rewriter::new(sheets().filter_map(|sheet| sheet.text()), warnings);

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for element in document.descendants().filter(Node::is_element) {
        report_undrawn(element, warnings);
        for attribute in element.attributes() {
            let (name, old) = (attribute.name(), attribute.value());
            let new = match name {
                "style" => rewriter.declarations(old, element),
                _ if css::takes_color(name) || old.contains("var(") => {
                    rewriter.value(name, old, element)
                }
                _ => continue,
            };
            if new != old {
                edits.push((attribute.range_value(), escape(&new)));
            }
        }
        if let (true, Some(old)) = (element.has_tag_name("style"), element.text()) {
            let new = rewriter.declarations(old, element);
            if new != old {
                let (whole, markup) = (element.range(), &svg[element.range()]);
                let inside = markup.find('>').zip(markup.rfind('<'));
                edits
                    .extend(inside.map(|(from, to)| {
                        (whole.start + from + 1..whole.start + to, escape(&new))
                    }));
            }
        }
    }

    edits.sort_by_key(|(range, _)| range.start);
    let (mut prepared, mut copied) = (String::with_capacity(svg.len()), 0);
    for (range, new) in edits {
        // An entity's markup is met once for each use, and can be changed only once.
        if let Some(before) =
            svg.get(copied..range.start).filter(|_| svg.is_char_boundary(range.end))
        {
            prepared.extend([before, &new]);
            copied = range.end;
        }
    }
    Ok(prepared + &svg[copied..])
}

fn report_undrawn(element: Node<'_, '_>, warnings: &Warnings) {
    let is_written = |node: Node<'_, '_>| node.text().is_some_and(|text| !text.trim().is_empty());
    match element.tag_name().name() {
        // Editors keep their own data in one that asks for an extension, which no browser shows either.
        "foreignObject"
            if element.attribute("requiredExtensions").is_none_or(|it| it.contains("xhtml")) =>
        {
            warnings.add("the SVG's <foreignObject> is not drawn");
        }
        "text" if !cfg!(feature = "text") && element.descendants().any(is_written) => {
            warnings
                .add("the SVG's text is not drawn: prebake was built without its `text` feature");
        }
        _ => {}
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&apos;")
}
