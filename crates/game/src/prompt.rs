//! A player's prompt, with ROM's `%` codes.

use crate::sight::Sight;
use crate::{naming, view};
use runehold_rules::stats;
use runehold_text::Text;
use runehold_world::{Id, Player, PlayerFlag, Stat, World};

pub fn render(world: &World, who: Id) -> Text {
    let mut text = Text::with_capacity(48);
    let Some((player, vitals)) = world.player(who).zip(world.vitals(who)) else { return text };
    if let Some(other) = crate::combat::opponent(world, who).filter(|&other| Sight::of(world, who).sees(other)) {
        text = crate::Scene::of(who).target(other).render(world, who, crate::combat::health(world, other));
        text.end_line();
    }
    if player.flags.has(PlayerFlag::AFK) {
        text.push("<AFK> ");
        return text;
    }
    if !player.flags.has(PlayerFlag::PROMPT) {
        return text;
    }
    let template = if player.prompt.is_empty() { &world.ruleset().newcomer.prompt } else { &player.prompt };
    let most = |stat| i64::from(stats::stat(world, who, stat));
    text.push_template(template, '%', |code, text| {
        let number = match code {
            'h' => vitals.hp.into(),
            'H' => most(Stat::MAX_HP),
            'm' => vitals.mana.into(),
            'M' => most(Stat::MAX_MANA),
            'v' => vitals.moves.into(),
            'V' => most(Stat::MAX_MOVES),
            'x' => player.experience,
            'X' => experience_needed(world, player),
            'g' => vitals.gold,
            's' => vitals.silver,
            _ => return words(world, who, player, code).map(|markup| text.push_markup(&markup)).is_some(),
        };
        text.push(itoa::Buffer::new().format(number));
        true
    });
    text
}

fn words(world: &World, who: Id, player: &Player, code: char) -> Option<String> {
    let (room, is_staff) = (world.location(who)?, stats::is_staff(world, who));
    Some(match code {
        'a' if player.level > 9 => player.alignment.to_string(),
        'a' => alignment_word(player.alignment).into(),
        'r' if matches!(Sight::of(world, who), Sight { is_blind: false, in_dark: false, .. }) => {
            naming::name(world, room).into()
        }
        'r' => "darkness".into(),
        'e' => {
            let letter = |(direction, _)| Some(world.ruleset().direction.get(&direction)?.letter.to_uppercase());
            let letters: String = view::open_exits(world, who).filter_map(letter).collect();
            if letters.is_empty() { "none".into() } else { letters }
        }
        'c' => "\n".into(),
        'R' if is_staff => room.to_string(),
        'z' if is_staff => naming::name(world, world.area_of(room)?).into(),
        'R' | 'z' | 'o' | 'O' => String::new(),
        _ => return None,
    })
}

pub fn alignment_word(alignment: i32) -> &'static str {
    match alignment {
        350.. => "good",
        ..=-350 => "evil",
        _ => "neutral",
    }
}

pub fn experience_per_level(world: &World, player: &Player) -> i64 {
    experience_at(world, player, player.points)
}

/// What each level would take with these creation points: 1,000 at 40, doubling with each 20 beyond, times the rate
/// of the race. Below 40, only whole hundreds of that rate count.
pub fn experience_at(world: &World, player: &Player, points: i32) -> i64 {
    let extra = (i64::from(points) - 40).clamp(0, 600);
    let doubled: i64 = 1000 << (extra / 20);
    let race = world.ruleset().race.get(&player.race).and_then(|race| race.playable.as_ref());
    let percent = race.zip(player.class).and_then(|(race, class)| race.experience.get(&class).copied()).unwrap_or(100);
    let percent = if points < 40 && percent > 100 { percent / 100 * 100 } else { percent };
    (doubled + doubled * (extra % 20) / 20).saturating_mul(percent.into()) / 100
}

/// To reach the next level.
pub fn experience_needed(world: &World, player: &Player) -> i64 {
    let next = (i64::from(player.level) + 1).saturating_mul(experience_per_level(world, player));
    next.saturating_sub(player.experience).max(0)
}
