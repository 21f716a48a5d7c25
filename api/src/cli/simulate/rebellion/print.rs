//! Statistics as text.

use herald_domain::rebellion::Rate;

use super::Report;
use crate::texts::{Language, catalogue};

pub fn tables(Report { statistics: all, strong_wins }: &Report) -> String {
    let mut lines = vec![format!("{} matches. Each figure is a percentage, with its 95% interval.", all.matches)];

    lines.push(heading("Class", &["Share of cards", "Duels won"]));
    lines.extend(all.classes.iter().map(|class| row(class.class.name(), &[class.played, class.won])));

    lines.push(heading("Bonus", &["Share of rows"]));
    let label = |name| catalogue().text(&format!("term.{name}"), Language::English).unwrap_or(name);
    lines.extend(all.by_bonus.iter().map(|bonus| row(label(bonus.name), &[bonus.earned])));

    let table = |players| format!("{players} players");
    lines.push(heading("Table", &["Sets with a rebellion", "Players eliminated"]));
    lines.extend(all.table_sizes.iter().map(|size| row(&table(size.players), &[size.rebellions, size.eliminations])));
    lines.push(row("All", &[all.rebellions, all.eliminations]));

    for size in &all.table_sizes {
        lines.push(heading(&table(size.players), &["Share of wins"]));
        lines.extend(size.wins_by_seat.iter().enumerate().map(|(seat, &wins)| row(&format!("Seat {seat}"), &[wins])));
        let strong = strong_wins.iter().filter(|strong| strong.players == size.players);
        lines.extend(strong.map(|strong| row("Strong bots", &[strong.wins])));
    }
    lines.join("\n")
}

fn heading(label: &str, columns: &[&str]) -> String {
    format!("\n{}", line(label, columns.iter().map(ToString::to_string)))
}

fn row(label: &str, rates: &[Rate]) -> String {
    let cell = |rate: &Rate| match rate.rate {
        Some(share) => format!("{:5.1} ({:.1} to {:.1})", 100.0 * share, 100.0 * rate.low, 100.0 * rate.high),
        None => "    -".to_owned(),
    };
    line(label, rates.iter().map(cell))
}

fn line(label: &str, cells: impl Iterator<Item = String>) -> String {
    cells.fold(format!("{label:22}"), |line, cell| format!("{line}{cell:26}")).trim_end().to_owned()
}
