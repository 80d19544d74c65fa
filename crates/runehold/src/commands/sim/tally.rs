//! What the fights came to, as a table and as JSON.

use runehold_game::combat::trial::Bout;
use runehold_session::{Align, Column, Table};
use runehold_text::Text;
use serde_json::{Value, json};

pub struct Tally {
    pub labels: [String; 2],
    pub fights: u64,
    rounds: u64,
    damage: [i64; 2],
    /// How many fights each side won in each round, from round 0.
    pub wins_by_round: Vec<[u64; 2]>,
}

impl Tally {
    pub fn new(labels: [String; 2]) -> Self {
        Self { labels, fights: 0, rounds: 0, damage: [0; 2], wins_by_round: Vec::new() }
    }

    pub fn add(&mut self, &Bout { rounds, winner, damage, .. }: &Bout) {
        self.fights += 1;
        self.rounds += u64::from(rounds);
        self.damage = [0, 1].map(|side| self.damage[side].saturating_add(damage[side]));
        if let Some(side) = winner {
            self.wins_by_round.resize(self.wins_by_round.len().max(rounds as usize + 1), [0; 2]);
            self.wins_by_round[rounds as usize][side] += 1;
        }
    }

    fn wins(&self, side: usize) -> u64 {
        self.wins_by_round.iter().map(|wins| wins[side]).sum()
    }

    fn unfinished(&self) -> u64 {
        self.fights - self.wins(0) - self.wins(1)
    }

    pub fn win_rate(&self, side: usize) -> f64 {
        self.wins(side) as f64 / self.fights as f64
    }

    fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.fights as f64
    }

    pub fn damage_per_round(&self, side: usize) -> f64 {
        self.damage[side] as f64 / self.rounds.max(1) as f64
    }

    pub fn summary(&self) -> String {
        let unfinished = match self.unfinished() {
            0 => String::new(),
            count => format!("; {count} unfinished"),
        };
        let plural = if self.fights == 1 { "" } else { "s" };
        format!("{} fight{plural}, of {:.1} rounds on average{unfinished}", self.fights, self.mean_rounds())
    }

    pub fn json(&self) -> Value {
        let [a, b] = [0, 1].map(|side| {
            json!({
                "name": self.labels[side],
                "win_rate": self.win_rate(side),
                "mean_damage_per_round": self.damage_per_round(side),
            })
        });
        json!({ "fights": self.fights, "unfinished": self.unfinished(), "mean_rounds": self.mean_rounds(), "a": a, "b": b })
    }

    pub fn table(&self) -> String {
        let columns =
            [("", Align::Left), ("Fighter", Align::Left), ("Wins", Align::Right), ("Damage a round", Align::Right)];
        let row = |side: usize| {
            let (wins, damage) = (format!("{:.1}%", self.win_rate(side) * 100.0), self.damage_per_round(side));
            [["A", "B"][side], &self.labels[side], &wins, &format!("{damage:.2}")].map(Text::plain).into()
        };
        let columns = columns.map(|(label, align)| Column { label: label.into(), align }).into();
        let table = Table { columns, headed: true, rows: vec![row(0), row(1)] };
        format!("{}\n\n{}", table.layout(None).as_str().trim_end(), self.summary())
    }
}
