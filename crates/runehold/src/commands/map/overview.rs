//! How the areas join: a tree that spreads from the recall room's area, with the other links drawn faintly.

use super::svg::{At, MARGIN, Page, wrap};
use super::{Lands, title};
use runehold_world::Vnum;
use std::collections::{BTreeSet, VecDeque};

const AREA: At = [160.0, 34.0];
const CELL: At = [250.0, 44.0];

pub fn draw(name: &str, lands: &Lands, recall: Vnum) -> String {
    let mut links = BTreeSet::new();
    for (from, area) in lands.areas.iter().enumerate() {
        let exits = area.room.iter().flat_map(|room| room.exits.values());
        links.extend(
            exits.filter_map(|exit| lands.homes.get(&exit.to?)).filter(|&&to| to != from).map(|&to| (from, to)),
        );
    }
    let (roots, children) = forest(lands.areas.len(), &links, lands.homes.get(&recall).copied().unwrap_or(0));
    let (mut centres, mut rows) = (vec![[0.0; 2]; lands.areas.len()], 0.0);
    roots.into_iter().for_each(|root| place(root, 0.0, &children, &mut centres, &mut rows));

    let mut page = Page::default();
    page.text(
        "key",
        [MARGIN, 76.0],
        "Dark lines are the shortest ways from recall, and faint ones the others. An arrow is one way.",
    );
    for &(from, to) in links.iter().filter(|&&(from, to)| from < to || !links.contains(&(to, from))) {
        let ([x, y], [to_x, to_y]) = (centres[from], centres[to]);
        let class = match children[from].contains(&to) || children[to].contains(&from) {
            true if links.contains(&(to, from)) => "way",
            true => "oneway",
            false if links.contains(&(to, from)) => "faint",
            false => "oneway faint",
        };
        // Between two areas in one column, it leaves and arrives on the right.
        let [leaves, arrives] = [to_x >= x, to_x <= x].map(|is_right| if is_right { 1.0 } else { -1.0 });
        let [edge, bend] = [AREA[0] / 2.0, CELL[0] / 2.0];
        page.curve(
            class,
            [
                [x + leaves * edge, y],
                [x + leaves * bend, y],
                [to_x + arrives * bend, to_y],
                [to_x + arrives * edge, to_y],
            ],
        );
    }
    for (area, &[x, y]) in lands.areas.iter().zip(&centres) {
        page.rectangle("inside", [x, y], AREA);
        page.text("name", [x, y - 2.0], &wrap(&title(area), 26, 1).concat());
        page.text("note", [x, y + 10.0], &format!("{}, rooms: {}", area.key, area.room.len()));
    }
    let right = centres.iter().map(|centre| centre[0]).fold(500.0, f64::max);
    page.finish(name, [right + CELL[0] / 2.0 + MARGIN, 120.0 + rows * CELL[1]])
}

/// The roots, and each area's children, by the fewest links.
fn forest(count: usize, links: &BTreeSet<(usize, usize)>, first: usize) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (mut roots, mut children, mut seen) = (Vec::new(), vec![Vec::new(); count], BTreeSet::new());
    for root in [first].into_iter().chain(0..count) {
        let mut waiting = VecDeque::from_iter(seen.insert(root).then_some(root));
        roots.extend(&waiting);
        while let Some(area) = waiting.pop_front() {
            children[area] =
                links.range((area, 0)..(area + 1, 0)).map(|link| link.1).filter(|&to| seen.insert(to)).collect();
            waiting.extend(&children[area]);
        }
    }
    (roots, children)
}

/// Each leaf takes a row, and a parent lies midway between its children.
fn place(area: usize, depth: f64, children: &[Vec<usize>], centres: &mut [At], rows: &mut f64) {
    let first = *rows;
    children[area].iter().for_each(|&child| place(child, depth + 1.0, children, centres, rows));
    *rows = rows.max(first + 1.0);
    centres[area] = [MARGIN + AREA[0] / 2.0 + depth * CELL[0], 95.0 + (first + *rows) / 2.0 * CELL[1]];
}
