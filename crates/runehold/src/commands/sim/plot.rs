//! The fights as an SVG histogram: how long they lasted, stacked by who won.

use super::tally::Tally;
use runehold_game::atlas::xml as escape;

/// Blue and orange, which those who are colour-blind can tell apart.
const COLOURS: [&str; 2] = ["#0072b2", "#e69f00"];
const MOST_BARS: usize = 60;
/// The edges of the plotting area.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 110.0;
const BOTTOM: f64 = 380.0;

pub fn draw(tally: &Tally) -> String {
    let mut shapes = vec![text(LEFT, 30.0, "font-size='16' font-weight='bold'", &tally.summary())];
    for (side, colour) in COLOURS.into_iter().enumerate() {
        let (y, wins, damage) = (58.0 + 22.0 * side as f64, tally.win_rate(side) * 100.0, tally.damage_per_round(side));
        let legend = format!("{}: wins {wins:.1}%, deals {damage:.1} a round", tally.labels[side]);
        shapes.extend([block(LEFT, y - 11.0, 12.0, 12.0, colour), text(LEFT + 20.0, y, "", &legend)]);
    }
    shapes.extend(histogram(&tally.wins_by_round, tally.fights));
    shapes.push(text((LEFT + RIGHT) / 2.0, BOTTOM + 44.0, "text-anchor='middle'", "Rounds until the win"));
    shapes.push(text(-(TOP + BOTTOM) / 2.0, 20.0, "text-anchor='middle' transform='rotate(-90)'", "Share of fights"));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 440' width='720' height='440' role='img' \
         font-family='sans-serif' font-size='13'>\n<title>{}</title>\n{}\n{}\n</svg>\n",
        escape(&tally.labels.join(" against ")),
        block(0.0, 0.0, 720.0, 440.0, "white"),
        shapes.join("\n"),
    )
}

fn histogram(wins_by_round: &[[u64; 2]], fights: u64) -> Vec<String> {
    let first = wins_by_round.iter().position(|wins| *wins != [0, 0]).unwrap_or(0);
    let rounds_a_bar = (wins_by_round.len() - first).div_ceil(MOST_BARS).max(1);
    let percent = |rounds: &[[u64; 2]], side: usize| {
        rounds.iter().map(|wins| wins[side]).sum::<u64>() as f64 * 100.0 / fights as f64
    };
    let bars: Vec<[f64; 2]> =
        wins_by_round[first..].chunks(rounds_a_bar).map(|rounds| [0, 1].map(|side| percent(rounds, side))).collect();
    let step = round_step(bars.iter().map(|[a, b]| a + b).fold(1.0, f64::max) / 5.0);
    let lines = bars.iter().map(|[a, b]| ((a + b) / step).ceil()).fold(1.0, f64::max);
    let (width, scale) = ((RIGHT - LEFT) / bars.len().max(1) as f64, (BOTTOM - TOP) / (lines * step));

    let mut shapes = Vec::new();
    for share in (0..=lines as usize).map(|line| line as f64 * step) {
        let (y, label) = (BOTTOM - share * scale, format!("{share}%"));
        shapes.extend([
            block(LEFT, y, RIGHT - LEFT, 1.0, "#ddd"),
            text(LEFT - 8.0, y + 4.0, "text-anchor='end'", &label),
        ]);
    }
    for (index, bar) in bars.iter().enumerate() {
        let (x, [a, b]) = (LEFT + index as f64 * width, bar.map(|share| share * scale));
        shapes.push(block(x, BOTTOM - a, width * 0.9, a, COLOURS[0]));
        shapes.push(block(x, BOTTOM - a - b, width * 0.9, b, COLOURS[1]));
        if index % bars.len().div_ceil(12) == 0 {
            let round = (first + index * rounds_a_bar).to_string();
            shapes.push(text(x + width * 0.45, BOTTOM + 20.0, "text-anchor='middle'", &round));
        }
    }
    shapes
}

/// The least of the usual gaps between grid lines that is large enough.
fn round_step(least: f64) -> f64 {
    [0.5, 1.0, 2.0, 5.0, 10.0].into_iter().find(|&step| step >= least).unwrap_or(20.0)
}

fn block(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!("<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{colour}'/>")
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{}</text>", escape(words))
}
