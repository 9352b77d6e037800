//! The figures of one heat, as cells and as text.

use std::collections::BTreeSet;

use super::results::{OPENING, Row};

/// A heading, then a line for each row. Columns that no row has are left out.
pub fn cells(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = vec![Vec::new(); rows.len() + 1];
    let mut column = |heading: &str, cell: &dyn Fn(&Row) -> Option<String>| {
        if rows.iter().any(|row| cell(row).is_some()) {
            table[0].push(heading.to_owned());
            for (line, row) in table[1..].iter_mut().zip(rows) {
                line.push(cell(row).unwrap_or_default());
            }
        }
    };
    let stat = |row: &Row, name: &str| Some(row.stats.as_ref()?.get(name)?.as_u64()?.to_string());

    column("scene", &|row| Some(row.scene.clone()));
    column("renderer", &|row| {
        Some(format!("{}{}", row.renderer, if row.on_software_gpu() { " *" } else { "" }))
    });
    column("fps", &|row| row.fps.map(|fps| format!("{fps:.1}")));
    column("median ms", &|row| Some(number(row.median_ms)));
    column("main thread", &|row| row.gpu.as_ref().map(|gpu| number(gpu.main_thread_ms)));
    column("p99", &|row| Some(number(row.p99_ms)));
    column("first", &|row| Some(number(row.first_ms)));
    column("cold total", &|row| row.paired.as_ref().map(|paired| number(paired.cold_ms)));
    for rival in rows.iter().flat_map(|row| row.speedup.keys()).collect::<BTreeSet<_>>() {
        column(&format!("vs {rival}"), &|row| {
            Some(format!("{}x", number(*row.speedup.get(rival)?)))
        });
    }
    column(&format!("first {OPENING} / plain"), &|row| Some(number(row.opening()?.time_ratio)));
    column("worst / plain's", &|row| {
        let opening = row.opening()?;
        Some(format!("{} / {}", number(opening.worst_ms), number(opening.plain_worst_ms)))
    });
    column("frames", &|row| Some(row.frames.to_string()));
    for name in ["calls", "direct", "copied"] {
        column(name, &|row| stat(row, name));
    }
    column("picture", &|row| {
        Some(if row.check.as_ref()?.faults.is_empty() { "ok" } else { "WRONG" }.to_owned())
    });
    table
}

/// What the mark beside a renderer means, if any has one, and which figures to doubt.
pub fn footnotes(rows: &[Row]) -> Vec<String> {
    let gpu = rows.iter().find(|row| row.on_software_gpu()).and_then(|row| row.gpu.as_ref());
    let mut notes = Vec::from_iter(gpu.map(|gpu| {
        format!("* On a software GPU, {}: its totals say nothing of a real GPU's.", gpu.adapter)
    }));
    if rows.iter().any(|row| row.no_gpu_work) {
        notes.push("These times have no GPU work in them, and no picture was checked.".to_owned());
    }
    for rows in rows.chunk_by(|a, b| a.scene == b.scene) {
        let scene = &rows[0].scene;
        if rows[0].paired.as_ref().is_some_and(|paired| paired.warm_frames == 0) {
            notes.push(format!(
                "{scene} ended before its warm frames: its figures are of cold ones."
            ));
        }
        notes.extend(rows.iter().find_map(Row::excess_noise).map(|gap| {
            format!("{scene} is noisy: two lanes of the same work are {:.1}% apart.", 100.0 * gap)
        }));
    }
    notes
}

/// The table for a terminal.
pub fn format(rows: &[Row]) -> String {
    let table = cells(rows);
    let width = |column: usize| table.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let mut lines = vec![rows.first().map_or("", |row| row.platform).to_owned()];
    for (index, line) in table.iter().enumerate() {
        if index > 1 && line[0] != table[index - 1][0] {
            lines.push(String::new());
        }
        let padded = line.iter().enumerate().map(|(column, cell)| match column {
            0 | 1 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        });
        lines.push(padded.collect::<Vec<_>>().join("  ").trim_end().to_owned());
    }
    lines.extend(footnotes(rows));
    lines.join("\n")
}

/// About three significant digits.
pub fn number(value: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].iter().take_while(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}
