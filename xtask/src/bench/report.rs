//! The HTML report: for each platform and scene, a chart, the figures and the pictures.

use super::results::Row;
use super::table;

pub fn html(rows: &[Row]) -> String {
    let (mut links, mut sections) = (String::new(), String::new());
    for rows in rows.chunk_by(|a, b| a.platform == b.platform) {
        let platform = rows[0].platform;
        links += &format!("<a href=\"#{platform}\">{platform}</a>");
        sections += &format!("<h2 id=\"{platform}\">{platform}</h2>\n");
        sections.extend(rows.chunk_by(|a, b| a.scene == b.scene).map(section));
    }
    include_str!("report.html")
        .replace("<!-- links -->", &links)
        .replace("<!-- sections -->", &sections)
}

/// One scene in one heat.
fn section(rows: &[Row]) -> String {
    let longest = rows.iter().map(|row| row.median_ms).fold(f64::MIN_POSITIVE, f64::max);
    let chart: String = rows.iter().map(|row| bar(row, longest)).collect();
    let line = |(index, cells): (usize, Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells = cells[1..].iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let figures: String = table::cells(rows).into_iter().enumerate().map(line).collect();
    let notes = rows.iter().filter_map(Row::complaint).chain(table::footnotes(rows));
    let notes: String = notes.map(|note| format!("<p class=note>{}</p>", escape(&note))).collect();
    let pictures: String = rows.iter().filter_map(picture).collect();
    let scene = escape(&rows[0].scene);
    format!(
        "<section><h3>{scene}</h3>\n<div class=chart>{chart}</div>\n<table>{figures}</table>{notes}\n\
         <div class=pictures>{pictures}</div></section>\n"
    )
}

fn bar(row: &Row, longest: f64) -> String {
    let kind = match (row.is_rival(), row.renderer.ends_with("/auto")) {
        (true, _) => "rival",
        (_, true) => "auto",
        _ => "forced",
    };
    let (name, time) = (escape(&row.renderer), table::number(row.median_ms));
    let mark = if row.on_software_gpu() { " *" } else { "" };
    let width = 85.0 * row.median_ms / longest;
    format!(
        "<span>{name}{mark}</span><div><i class={kind} style=\"width:{width:.2}%\"></i>{time} ms</div>"
    )
}

fn picture(row: &Row) -> Option<String> {
    let (file, name) = (escape(row.picture.as_ref()?), escape(&row.renderer));
    Some(format!("<a href=\"{file}\"><img loading=lazy src=\"{file}\" alt=\"\">{name}</a>"))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
